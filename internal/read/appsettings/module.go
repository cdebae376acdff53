package appsettings

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var (
	dependencyFiles = format.Files{Names: []string{
		"pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "go.mod", "package.json", "pyproject.toml", "setup.py",
		"requirements*.txt", "Pipfile", "*.csproj", "*.fsproj", "Cargo.toml", "Gemfile", "composer.json", "mix.exs",
	}}
	kafkaClients = []string{"kafka", "Kafka", "sarama", "franz-go"}
)

// DependsOnKafka reports whether the build file that is nearest to a file names a Kafka client.
func DependsOnKafka(file format.Place) bool {
	for folder := file; folder.Tree != nil && folder.Entry != "."; {
		folder = folder.Join("..")
		entries, _ := fs.ReadDir(folder.Tree, folder.Entry) // A folder that cannot be listed has no build file.
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !dependencyFiles.HasName(entry.Name()) })
		if len(entries) > 0 {
			return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return namesKafkaClient(folder.Join(entry.Name())) })
		}
	}
	return false
}

func namesKafkaClient(buildFile format.Place) bool {
	file, err := buildFile.Open()
	if err != nil {
		return false
	}
	for line := range strings.Lines(file.Text) {
		if few.ContainsAny(line, kafkaClients...) && !strings.Contains(line, "// indirect") {
			return true
		}
	}
	return false
}

const maxIncludes = 8

var include = lazy.Regexp(`(?m)^[ \t]*include +(?:required\()?(?:classpath\(|file\()?"([\w./-]+)"`)

// withIncludes puts a HOCON file's settings on top of those that it includes. Their own includes are not followed.
func withIncludes(config *Config, file *inventory.File, place format.Place) *Config {
	if !strings.Contains(file.Text, "include ") { // The regex is slow.
		return config
	}
	for _, found := range slices.Backward(include().FindAllStringSubmatch(file.Text, maxIncludes)) {
		name := found[1]
		if path.Ext(name) == "" {
			name += ".conf"
		}
		if included := openResource(place, name); included != nil {
			weaker, _ := Parse(included) // What needs a broken file is left unchecked.
			config = config.Over(weaker)
		}
	}
	return config
}

// openResource looks beside a file, and then for the one module nearby that puts the name on the class path.
func openResource(from format.Place, name string) *inventory.File {
	file, err := from.Beside(name).Open()
	const resources = "src/main/resources"
	if err == nil || !strings.HasSuffix(path.Dir(from.Entry), resources) || from.Tree == nil {
		return file
	}
	folder := from.Beside("../../..")
	for level := 0; level < 2 && folder.Entry != "."; level++ {
		folder = folder.Join("..")
		modules, _ := fs.ReadDir(folder.Tree, folder.Entry)
		var files []*inventory.File
		for _, module := range modules {
			if file, err := folder.Join(path.Join(module.Name(), resources, name)).Open(); err == nil {
				files = append(files, file)
			}
		}
		if len(files) == 1 {
			return files[0]
		}
	}
	return nil
}
