package preset_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"looksmith/grading/gradingtest"
	"looksmith/grading/layer"
	"looksmith/project/preset"
)

func TestEveryLayerTemplateAndPresetLabelHasChinese(t *testing.T) {
	chinese := map[string]string{"": "none"}
	files, _ := filepath.Glob(filepath.Join(gradingtest.Root(), "app", "internal", "words", "zh", "*.json"))
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		must(t, json.Unmarshal(data, &chinese))
	}
	var labels []string
	for _, kind := range layer.Types {
		labels = append(labels, kind.Label, kind.Family)
		for _, p := range kind.Params {
			labels = append(labels, p.Label, p.Group)
			for _, choice := range p.Choices {
				labels = append(labels, choice.Label)
			}
		}
	}
	for _, template := range preset.Templates {
		labels = append(labels, template.Label)
	}
	for _, kind := range kinds {
		for _, p := range preset.BuiltIn(kind) {
			labels = append(labels, p.Name)
		}
	}
	for _, label := range labels {
		if chinese[label] == "" {
			t.Errorf("%q has no translation", label)
		}
	}
}
