// Package docs holds the manual, so that the studio can show it under Help.
package docs

import "embed"

// Pages holds the manual's Markdown and pictures. README.md lists the pages.
//
//go:embed *.md images
var Pages embed.FS
