package ops

import (
	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/report"
)

// Site is what the page knows before the engine has loaded.
type Site struct {
	KafkaVersions []string         `json:"kafkaVersions"`
	Presets       []preset         `json:"presets"`
	ConfigNames   []string         `json:"configNames"`
	Rules         []report.RuleDoc `json:"rules"`
	// Defaults are the settings that a company has baked in, and ExistingDate the
	// day on which its topics were listed.
	Defaults     Settings `json:"defaults"`
	ExistingDate string   `json:"existingDate"`
}

type preset struct {
	Name     string `json:"name"`
	Template string `json:"template"`
}

// NewSite fails on defaults that would make every check on the page fail.
func NewSite(defaults Settings) (*Site, error) {
	options, existing, err := defaults.resolve()
	if err != nil {
		return nil, err
	}
	if _, err := engine.Load(existing, options); err != nil {
		return nil, err
	}
	site := &Site{
		KafkaVersions: each(release.Known, release.Version.String), ConfigNames: config.FileNames,
		Rules: report.RuleDocs(), Defaults: defaults,
	}
	for _, name := range convention.Presets() {
		compiled, err := convention.Compile(convention.Spec{Preset: name})
		if err != nil {
			return nil, err
		}
		site.Presets = append(site.Presets, preset{name, compiled.Template()})
	}
	return site, nil
}
