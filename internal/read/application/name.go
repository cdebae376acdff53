package application

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// configFolders are where the frameworks look for a module's settings.
var configFolders = []string{"src/main/resources", "src/main/resources/config", "src/main/resources/META-INF", "config", "."}

var nameKeys = []string{"spring.application.name", "quarkus.application.name", "micronaut.application.name"}

// OwnName returns the name that a module gives itself in its default settings, or
// an unset Value. The file that has the name need not mention Kafka.
func OwnName(module format.Place) inventory.Value {
	if module.Tree == nil {
		return inventory.Value{}
	}
	for _, relative := range configFolders {
		folder := module.Join(relative)
		entries, _ := fs.ReadDir(folder.Tree, folder.Entry) // Most of the folders do not exist.
		for _, entry := range entries {
			stem := configStem(entry.Name())
			if stem == "" || !strings.HasPrefix(entry.Name(), stem+".") {
				continue
			}
			if name := nameIn(folder.Join(entry.Name())); isResolved(name) {
				return name
			}
		}
	}
	return inventory.Value{}
}

func nameIn(config format.Place) inventory.Value {
	file, err := config.Open()
	if err != nil || !slices.ContainsFunc(nameKeys, func(key string) bool {
		framework, _, _ := strings.Cut(key, ".")
		return strings.Contains(file.Text, framework)
	}) {
		return inventory.Value{}
	}
	defaults := spring.profiles(parse(file))[""]
	return newView(nil, relaxed, nil, defaults).get(nameKeys...)
}
