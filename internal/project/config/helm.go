package config

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/topicvet/topicvet/internal/read/tree"
)

// HelmEnvironment is one way to install a chart. Its paths start at the config's folder.
type HelmEnvironment struct {
	Chart  string
	Values []string
}

func helmShape() shape {
	return listOf("helm", "Values files that are not beside their chart, or that are used together. Each entry is an environment.", record(
		text("chart", "The chart's folder, relative to this file's folder.").needed(),
		listOf("values", "Values files, in the order of helm's -f flags, relative to this file's folder.", text("", "")).needed(),
	))
}

func (p *parser) helmEnvironment(item *tree.Node) HelmEnvironment {
	clean := func(name string) string { return path.Clean(strings.TrimPrefix(name, "/")) }
	environment := HelmEnvironment{Chart: clean(item.String("chart"))}
	for _, file := range texts(item.Get("values")) {
		environment.Values = append(environment.Values, clean(file))
	}
	if environment.Values == nil {
		p.refuse(item.Span, errors.New("an entry of helm needs at least one values file"))
	}
	return environment
}

// HelmValues returns the values files of each environment of the chart in a folder, by their paths from that folder.
func (c *Config) HelmValues(folder string) [][]string {
	var environments [][]string
	for _, environment := range c.Helm {
		if environment.Chart != path.Clean(c.Relative(folder)) {
			continue
		}
		var files []string
		for _, file := range environment.Values {
			if relative, err := filepath.Rel(environment.Chart, file); err == nil {
				file = filepath.ToSlash(relative)
			}
			files = append(files, file)
		}
		environments = append(environments, files)
	}
	return environments
}
