package terraform

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// loader opens each file and folder once, for all root modules.
type loader struct {
	files   once[*inventory.File]
	folders once[*folder]
	// unopened has the error of each configuration file that cannot be read, by path.
	unopened sync.Map
	// chosen is the only environment to evaluate in the modules that have it, or "".
	chosen  string
	context *format.Context
}

// once remembers a result for each path. It is safe for concurrent use.
type once[T any] struct{ results sync.Map }

func (o *once[T]) get(key string, compute func() T) T {
	result, _ := o.results.LoadOrStore(key, sync.OnceValue(compute))
	return result.(func() T)()
}

// open returns nil for a file that cannot be read. Configuration that is too
// large comes abridged, so that parse can refuse it by name.
func (l *loader) open(place format.Place) *inventory.File {
	return l.files.get(path.Clean(place.Path), func() *inventory.File {
		file, err := place.Open()
		if err == nil || !isConfiguration(path.Base(place.Path)) {
			return file
		}
		if _, isTooLarge := errors.AsType[decode.TooLargeError](err); isTooLarge {
			return decode.SampleOf(err)
		}
		l.unopened.Store(path.Clean(place.Path), err)
		return nil
	})
}

// skipUnopened lists the configuration files that could not be read. A neighbour
// of the sources is left out, as the search has listed it or the user has excluded it.
func (l *loader) skipUnopened(sources []Source, into *inventory.Inventory) {
	isSource, hasSources := map[string]bool{}, map[string]bool{}
	for _, source := range sources {
		isSource[path.Clean(source.Path)] = true
		hasSources[path.Dir(source.Path)] = true
	}
	for key, err := range l.unopened.Range {
		if name := key.(string); isSource[name] || !hasSources[path.Dir(name)] {
			into.SkipDeclaringFile(name, decode.Reason(err.(error)))
		}
	}
}

// folder is the files of one module.
type folder struct {
	format.Place
	files   []*inventory.File
	entries []fs.DirEntry
	// mentionsTopics and callees come from a search of the bytes, and may overstate.
	mentionsTopics bool
	callees        []string
	module         func() *module
}

var localSource = lazy.Regexp(`^"?\s*[=:]\s*"(\.\.?\\?/[^"\n]*)"`)

// folder reads a folder's configuration files, beside those that are given.
func (l *loader) folder(place format.Place, given ...*inventory.File) *folder {
	return l.folders.get(folderKey(place), func() *folder {
		f := &folder{Place: place, files: slices.Clone(given)}
		if place.Tree != nil {
			f.entries, _ = fs.ReadDir(place.Tree, place.Entry) // A folder that cannot be listed has no neighbours.
		}
		for _, entry := range f.entries {
			if !isConfiguration(entry.Name()) {
				continue
			}
			if file := l.open(place.Join(entry.Name())); file != nil {
				f.files = append(f.files, file)
			}
		}
		f.files = effective(f.files)
		for _, file := range f.files {
			f.search(file.Text)
		}
		f.module = sync.OnceValue(func() *module { return newModule(f.files) })
		return f
	})
}

// folderKey keeps stdin apart from the working directory.
func folderKey(place format.Place) string {
	if place.Tree == nil {
		return "\x00" + place.Path
	}
	return place.Path
}

func (f *folder) search(source string) {
	calls := strings.Contains(source, "module")
	f.mentionsTopics = f.mentionsTopics || calls && strings.Contains(source, "topic") || mentionsResources(source)
	for calls {
		_, source, calls = strings.Cut(source, "source")
		if calls {
			if found := localSource().FindStringSubmatch(source[:min(len(source), 4096)]); found != nil {
				f.callees = append(f.callees, strings.ReplaceAll(found[1], `\/`, "/"))
			}
		}
	}
}

func isConfiguration(name string) bool {
	extension := path.Ext(strings.TrimSuffix(name, ".json"))
	return (extension == ".tf" || extension == ".tofu") && !strings.HasPrefix(name, ".")
}

// effective returns each file once, in order, but not a .tf that a .tofu replaces.
func effective(files []*inventory.File) []*inventory.File {
	byPath := map[string]*inventory.File{}
	for _, file := range files {
		byPath[file.Path] = file
	}
	var kept []*inventory.File
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		stem := strings.TrimSuffix(name, ".json")
		if base, isTF := strings.CutSuffix(stem, ".tf"); !isTF || byPath[base+".tofu"+name[len(stem):]] == nil {
			kept = append(kept, byPath[name])
		}
	}
	return kept
}

// callee returns the folder of a local module, or nil if there is none to read.
func (l *loader) callee(from *folder, source string) *folder {
	place := from.Join(source)
	if !isLocal(source) || place.Tree != nil && !fs.ValidPath(place.Entry) {
		return nil
	}
	if f := l.folder(place); len(f.files) > 0 {
		return f
	}
	return nil
}

func isLocal(source string) bool {
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// mayHoldTopics reports, without parsing, whether a folder or what it calls may.
func (l *loader) mayHoldTopics(f *folder) bool {
	seen := map[*folder]bool{nil: true, f: true}
	for queue := []*folder{f}; len(queue) > 0 && len(seen) < maxSearchedFolders; queue = queue[1:] {
		if queue[0].mentionsTopics {
			return true
		}
		for _, source := range queue[0].callees {
			if next := l.callee(queue[0], source); !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return len(seen) >= maxSearchedFolders
}
