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
)

const chartFile = "Chart.yaml"

// A loader opens each file and each chart once. Its maps are by the path that findings use.
type loader struct {
	*format.Unit
	sources map[string]*format.Source
	charts  map[string]*chart
	// byName has the charts of the repository.
	byName map[string][]*chart
	// unpackedBytes is for all archives together, as they can contain each other.
	unpackedBytes int
	files         sync.Map
	documents     sync.Map
}

// open returns nil for a file that is missing or is not text.
func (l *loader) open(place format.Place) *inventory.File {
	if source := l.sources[place.Path]; source != nil && source.File != nil {
		return source.File
	}
	opened, _ := l.files.LoadOrStore(place.Path, sync.OnceValue(func() *inventory.File {
		open := place.Open
		if source := l.sources[place.Path]; source != nil {
			open = source.Open // It records a failure.
		}
		file, _ := open()
		return file
	}))
	return opened.(func() *inventory.File)()
}

// parse returns the first document of a YAML file. A missing file has none.
func (l *loader) parse(place format.Place) (*tree.Node, error) {
	parsed, _ := l.documents.LoadOrStore(place.Path, sync.OnceValues(func() (*tree.Node, error) {
		file := l.open(place)
		if file == nil {
			return nil, nil
		}
		documents, err := tree.ParseYAML(file)
		return append(documents, nil)[0], err
	}))
	return parsed.(func() (*tree.Node, error))()
}

// chartIn returns the chart in a folder with its local subcharts, or nil if there is none.
func (l *loader) chartIn(folder format.Place, packedAt inventory.Span) *chart {
	if c, known := l.charts[folder.Path]; known {
		return c
	}
	l.charts[folder.Path] = nil
	if len(l.charts) > maxCharts || strings.Count(folder.Entry, "/") > maxDepth || l.open(folder.Join(chartFile)) == nil {
		return nil
	}
	metadata, _ := l.parse(folder.Join(chartFile)) // The templates may still be read.
	c := l.newChart(folder, metadata, packedAt)
	l.charts[folder.Path] = c
	if packedAt.File == nil {
		l.byName[c.name()] = append(l.byName[c.name()], c)
	}
	l.findDependencies(c)
	return c
}

func (l *loader) findDependencies(c *chart) {
	requirements, _ := l.parse(c.Join("requirements.yaml")) // Charts of apiVersion v1 list them here.
	entries := slices.Concat(c.metadata.Get("dependencies").Items(), requirements.Get("dependencies").Items())
	vendored := l.vendoredCharts(c, entries)
	for _, entry := range entries {
		d := &dependency{name: cmp.Or(entry.String("alias"), entry.String("name")), entry: entry}
		if folder, isLocal := strings.CutPrefix(entry.String("repository"), "file://"); isLocal && !path.IsAbs(folder) {
			d.chart = l.chartIn(c.Join(folder), c.packedAt)
		}
		if at := slices.IndexFunc(vendored, func(v *chart) bool { return v.name() == entry.String("name") }); at >= 0 {
			d.chart = cmp.Or(d.chart, vendored[at])
		}
		c.dependencies = append(c.dependencies, d)
	}
	for _, v := range vendored {
		isListed := func(d *dependency) bool { return d.chart != nil && d.chart.name() == v.name() }
		if !slices.ContainsFunc(c.dependencies, isListed) {
			c.dependencies = append(c.dependencies, &dependency{name: v.name(), chart: v})
		}
	}
}

// vendoredCharts returns those in the folder "charts". Folders come before archives, as they can be edited.
func (l *loader) vendoredCharts(c *chart, listed []*tree.Node) []*chart {
	var unpacked, packed []*chart
	entries, _ := fs.ReadDir(c.Tree, c.Join("charts").Entry)
	for _, entry := range entries {
		place := c.Join("charts").Join(entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "_") || strings.HasPrefix(entry.Name(), "."):
		case strings.HasSuffix(entry.Name(), ".tgz"):
			packed = append(packed, l.chartInArchive(place, cmp.Or(c.packedAt, l.placeOfArchive(c, entry.Name(), listed))))
		default:
			unpacked = append(unpacked, l.chartIn(resolved(place), c.packedAt))
		}
	}
	return slices.DeleteFunc(append(unpacked, packed...), func(c *chart) bool { return c == nil })
}

// resolved follows a link to a folder, so that a finding names the file that Git has.
func resolved(folder format.Place) format.Place {
	linked, ok := folder.Tree.(interface{ Resolve(string) (string, error) })
	if !ok {
		return folder
	}
	entry, err := linked.Resolve(folder.Entry)
	if err != nil || entry == folder.Entry {
		return folder
	}
	return folder.Join(strings.Repeat("../", strings.Count(folder.Entry, "/")+1) + entry)
}

// placeOfArchive is the archive's entry in Chart.yaml, or else the start of that file.
func (l *loader) placeOfArchive(c *chart, archive string, listed []*tree.Node) inventory.Span {
	var longest inventory.Value
	for _, entry := range listed {
		if name := entry.Scalar("name"); strings.HasPrefix(archive, name.Text) && len(name.Text) > len(longest.Text) {
			longest = name
		}
	}
	return cmp.Or(longest.Span, l.open(c.Join(chartFile)).Span(0, 0))
}

// lendLibraries gives each remote dependency the nearest chart of the repository that has its name.
func (l *loader) lendLibraries() {
	for _, c := range l.charts {
		if c == nil {
			continue
		}
		for _, d := range c.dependencies {
			if d.chart != nil || strings.Contains(d.entry.String("repository"), "bitnami") {
				continue
			}
			for _, other := range l.byName[d.entry.String("name")] {
				if other != c && (d.library == nil || sharedLength(c.Path, other.Path) > sharedLength(c.Path, d.library.Path)) {
					d.library = other
				}
			}
		}
	}
}

func sharedLength(a, b string) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
