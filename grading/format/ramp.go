package format

import "errors"

func (m *Image) looksLikeRamp() bool { return false }

func (m *Image) readRamp() (Content, error) { return Content{}, errors.ErrUnsupported }
