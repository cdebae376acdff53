package ops

import (
	"path"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/read"
)

// Settings are the choices that all of the page's tabs share.
type Settings struct {
	KafkaVersion string `json:"kafkaVersion"`
	// Convention is a preset, which replaces the conventions of Config.
	Convention string `json:"convention"`
	Config     string `json:"config"`
	Baseline   string `json:"baseline"`
	// Folder is where the input would be in the repository, for a config with paths.
	Folder   string `json:"folder"`
	Existing string `json:"existing"`
}

const existingPath = "existing-topics.txt"

// resolve returns how to judge names, and the existing topics if there are any.
func (s Settings) resolve() (engine.Options, []read.Input, error) {
	options, err := engine.NewOptions(engine.Choices{
		KafkaVersion: s.KafkaVersion, Convention: s.Convention, Config: []byte(s.Config), Baseline: []byte(s.Baseline),
	})
	if err != nil {
		return options, nil, err
	}
	options.Excerpt = true
	if s.Folder != "" {
		options.Config.Rebase = func(name string) string { return path.Join(s.Folder, name) }
	}
	existing := Text{Path: existingPath, Text: s.Existing}
	if existing.isBlank() {
		return options, nil, nil
	}
	input, err := existing.input()
	input.Existing = true
	return options, []read.Input{input}, err
}
