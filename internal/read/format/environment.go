package format

import (
	"path"
	"slices"
	"strings"
)

// DefaultEnvironment selects no file of variables or values, except those that a tool loads by itself.
const DefaultEnvironment = "defaults"

// IsValuesEnvironment reports whether a name has the form of a Helm environment: values files, joined by "+".
func IsValuesEnvironment(name string) bool {
	return strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
}

// HasValuesEnvironment reports whether a file is the Chart.yaml of a chart that has an environment.
func HasValuesEnvironment(file Place, environment string) bool {
	if path.Base(file.Path) != "Chart.yaml" {
		return false
	}
	isMissing := func(values string) bool {
		_, err := file.Beside(values).Open()
		return err != nil
	}
	return environment == DefaultEnvironment ||
		IsValuesEnvironment(environment) && !slices.ContainsFunc(strings.Split(environment, "+"), isMissing)
}

// HelmValuesOf returns the lists of values files that the config gives the chart in a folder.
// Each list is an environment, and its paths start at that folder.
func (o *Options) HelmValuesOf(folder string) [][]string {
	if o.HelmValues == nil {
		return nil
	}
	return o.HelmValues(folder)
}
