package engine

import (
	"bytes"
	"fmt"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
)

// Choices are options as a caller with no disk has them. Each may be empty.
type Choices struct {
	KafkaVersion, Convention string
	Config, Baseline         []byte
	// OpenExtended reads the files that the config extends.
	OpenExtended config.Opener
}

// NewOptions parses choices.
func NewOptions(choices Choices) (options Options, err error) {
	options.KafkaVersion, err = release.Parse(choices.KafkaVersion)
	if err != nil {
		return options, err
	}
	load := func(file *inventory.File) (*config.Config, error) { return config.Load(file, choices.OpenExtended) }
	options.Config, err = parseIfGiven(config.FileNames[0], choices.Config, load)
	if err != nil {
		return options, err
	}
	if options.Config == nil {
		options.Config = &config.Config{}
	}
	options.Baseline, err = parseIfGiven(config.BaselineName, choices.Baseline, config.ParseBaseline)
	if err != nil {
		return options, err
	}
	if choices.Convention != "" {
		options.Config, err = options.Config.WithPreset(choices.Convention)
	}
	return options, err
}

func parseIfGiven[T any](path string, content []byte, parse func(*inventory.File) (T, error)) (none T, err error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return none, nil
	}
	file, err := decode.Read(path, bytes.NewReader(content), read.MaxListBytes)
	if err != nil {
		return none, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return parse(file)
}
