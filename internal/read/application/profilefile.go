package application

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/read/format"
)

// profileOfFile returns "dev" for application-dev.yml, and "" for a file that is for no profile.
func profileOfFile(file string) string {
	name := path.Base(file)
	rest, isProfile := strings.CutPrefix(name, configStem(file)+"-")
	if configStem(file) == "" || !isProfile {
		return ""
	}
	return strings.TrimSuffix(rest, path.Ext(name))
}

// productionEntries returns the settings of Quarkus's profile "prod". It has its
// own file, and keys that start with "%prod." in the default file.
func productionEntries(in *format.Input) []entry {
	stem := configStem(in.File.Path)
	if stem == "" {
		return nil
	}
	sorted := profiles{}
	for _, d := range documentsBeside(in, stem) {
		sortMicroProfile(d, sorted)
	}
	ownFile := profiles{}
	for _, d := range documentsBeside(in, stem+"-prod") {
		sortMicroProfile(d, ownFile)
	}
	return slices.Concat(sorted["prod"], ownFile[""], ownFile["prod"])
}
