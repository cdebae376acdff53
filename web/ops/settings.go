package ops

import (
	"path"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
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
	existing, err := s.existingInputs()
	return options, existing, err
}

func (s Settings) existingInputs() ([]read.Input, error) {
	existing := Text{Path: existingPath, Text: s.Existing}
	if existing.isBlank() {
		return nil, nil
	}
	input, err := existing.input()
	input.Existing = true
	return []read.Input{input}, err
}

// settingsFacts are what the bar of settings says about its texts.
type settingsFacts struct {
	HasConvention bool `json:"hasConvention"`
	// Existing counts distinct topics, and LeftOut the entries that could not be read as one.
	Existing int `json:"existing"`
	LeftOut  int `json:"leftOut"`
	// Problem is why the existing topics cannot be read.
	Problem string `json:"problem"`
}

// readSettings does not fail on a bad config, which the tab in view reports.
func readSettings(s Settings) (settingsFacts, error) {
	options, err := engine.NewOptions(engine.Choices{Config: []byte(s.Config)})
	facts := settingsFacts{HasConvention: err == nil && len(options.Config.Conventions) > 0}
	inputs, err := s.existingInputs()
	if err != nil {
		return facts, err
	}
	inv, err := read.Load(inputs, read.Options{})
	if err != nil {
		facts.Problem = sentence(replyTo(err).Error)
		return facts, nil
	}
	facts.Existing = len(pattern.Topics(inv))
	facts.LeftOut = len(inv.Unchecked)
	return facts, nil
}
