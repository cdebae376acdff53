package helm

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

// A chart is one folder with a Chart.yaml, in the repository or in an archive.
type chart struct {
	format.Place
	loader   *loader
	metadata *tree.Node
	// packedAt is set for a chart in an archive. It stands for every place in the archive.
	packedAt     inventory.Span
	dependencies []*dependency

	templates   func() []*templateFile
	definitions func() map[string]template
	// mentionsKafka looks only at the chart's own templates and values.
	mentionsKafka func() bool
	// kafkaDefinitions are the names of the definitions that mention Kafka.
	kafkaDefinitions func() []string
}

// A dependency is a subchart. Its chart is nil if it is remote.
type dependency struct {
	// name is the alias, if there is one, and so the key of its values.
	name  string
	chart *chart
	// entry is that of Chart.yaml, if it lists the subchart.
	entry *tree.Node
	// library is a chart of the repository that a remote one was probably published from. It only lends its definitions.
	library *chart
}

type templateFile struct {
	format.Place
	// name is the path from the chart's folder.
	name            string
	source          *scalar
	parsed          func() map[string]template
	mayContainNames func() bool
}

func (t *templateFile) isPartial() bool { return strings.HasPrefix(path.Base(t.name), "_") }

func (c *chart) name() string { return c.metadata.String("name") }

func (l *loader) newChart(folder format.Place, metadata *tree.Node, packedAt inventory.Span) *chart {
	c := &chart{Place: folder, loader: l, metadata: metadata, packedAt: packedAt}
	c.templates = sync.OnceValue(c.readTemplates)
	c.definitions = sync.OnceValue(func() map[string]template { return c.define(func(string) bool { return true }) })
	c.mentionsKafka = sync.OnceValue(c.searchForKafka)
	c.kafkaDefinitions = sync.OnceValue(func() (names []string) {
		for name, t := range c.define(mentionsKafka) {
			if mentionsKafka(t.root.String()) {
				names = append(names, name)
			}
		}
		return names
	})
	return c
}

// mentionsKafka is the cheap test for text that may have a name.
func mentionsKafka(text string) bool {
	return format.SaysKafka(text) || few.ContainsAny(text, "opic", "OPIC") || format.MayHaveKafkaCommand(text)
}

func (c *chart) searchForKafka() bool {
	inValues := func(name string) bool {
		file := c.loader.open(c.Join(name))
		return file != nil && mentionsKafka(file.Text)
	}
	return inValues(defaultValuesFile) || slices.ContainsFunc(c.otherValuesFiles(), inValues) ||
		slices.ContainsFunc(c.templates(), func(t *templateFile) bool { return mentionsKafka(t.source.text) })
}

// text returns a file of the chart, or nil.
func (c *chart) text(name string) *scalar {
	file := c.loader.open(c.Join(name))
	if file == nil {
		return nil
	}
	whole := file.Value(0, len(file.Text))
	whole.Span = cmp.Or(c.packedAt, whole.Span)
	return writtenText(whole)
}

// list returns the files under a folder of the chart, by their paths from the chart's folder.
func (c *chart) list(folder string, skipped ...string) []string {
	var names []string
	_ = fs.WalkDir(c.Tree, c.Join(folder).Entry, func(entry string, found fs.DirEntry, err error) error {
		name := strings.TrimPrefix(entry, c.Entry+"/")
		switch {
		case err != nil:
		case len(names) >= maxArchiveFiles:
			return fs.SkipAll
		case !found.IsDir():
			names = append(names, name)
		case slices.Contains(skipped, name):
			return fs.SkipDir
		}
		return nil
	})
	return names
}

func (c *chart) readTemplates() []*templateFile {
	var files []*templateFile
	for _, name := range c.list("templates") {
		source := c.text(name)
		if source == nil || path.Base(name) == "NOTES.txt" {
			continue
		}
		file := &templateFile{Place: c.Join(name), name: name, source: source}
		file.parsed = sync.OnceValue(func() map[string]template {
			templates, _ := parseTemplates(source)
			return templates
		})
		file.mayContainNames = sync.OnceValue(func() bool { return mayContainNames(source.text) })
		files = append(files, file)
	}
	return files
}

// define returns the definitions in the files whose text is wanted.
func (c *chart) define(isWanted func(text string) bool) map[string]template {
	definitions := map[string]template{}
	for _, file := range slices.Backward(c.templates()) { // As in Helm, the first file wins.
		text := file.source.text
		if !strings.Contains(text, "define") && !strings.Contains(text, "block") || !isWanted(text) {
			continue
		}
		for name, t := range file.parsed() {
			if name != "" {
				definitions[name] = t
			}
		}
	}
	return definitions
}

// closure returns the chart and all that it uses, nearest first.
func (c *chart) closure(withLibraries bool) []*chart {
	charts, seen := []*chart{c}, map[*chart]bool{c: true, nil: true}
	for i := 0; i < len(charts); i++ {
		for _, d := range charts[i].dependencies {
			used := d.chart
			if withLibraries {
				used = cmp.Or(used, d.library)
			}
			if !seen[used] {
				seen[used] = true
				charts = append(charts, used)
			}
		}
	}
	return charts
}
