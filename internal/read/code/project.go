package code

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// A module is the files under one build file. All files under none form one more module.
type module struct {
	folder string
	// outermost is the module at the top of a build with several modules. It may be this one.
	outermost *module
	// packageName is what other modules import it as, from go.mod or package.json.
	packageName string
	usesKafka   bool
	libraries   librarySet
	// own has the module's settings, and shared those of all modules under an outermost one.
	own, shared settingsFiles
}

// A project is all the files of a run.
type project struct {
	sources []*source
	byFile  map[*inventory.File]*source
	// byStem has the sources by the last part of the path that imports them.
	byStem  map[string][]*source
	modules map[string]*module
	loose   *module
	// declarations and mentions say which files to parse for a name. They are made when they are first needed.
	declarations, mentions *nameIndex
}

func openProject(given []*format.Source, buildFiles *format.Files, table *table) *project {
	p := &project{byFile: map[*inventory.File]*source{}, byStem: map[string][]*source{}, modules: map[string]*module{}, loose: &module{}}
	p.loose.outermost = p.loose
	var builds []*source
	var settings []*format.Source
	for _, file := range given {
		isWanted := !file.Found || isOwnCode(strings.TrimPrefix(file.Path, file.SearchedFolder+"/"))
		switch language := syntax.LanguageOf(file.Path); {
		case buildFiles.HasName(file.Path) && (language == 0 || file.Found):
			p.modules[path.Dir(file.Path)] = &module{folder: path.Dir(file.Path)}
			builds = append(builds, &source{Source: file})
		case language != 0 && isWanted:
			p.sources = append(p.sources, &source{Source: file, language: language})
		case language == 0 && appsettings.IsSettingsName(file.Path) && isApplicationSettings(file.Path) && isWanted:
			settings = append(settings, file)
		}
	}
	if len(p.sources) == 0 {
		return p
	}
	slices.SortFunc(p.sources, func(a, b *source) int { return strings.Compare(a.Path, b.Path) })
	all := slices.Concat(p.sources, builds)
	parallel.Each(len(all), func(i int) {
		all[i].open(table)
		all[i].module = p.moduleOf(path.Dir(all[i].Path))
	})
	p.nestModules()
	for i, s := range all {
		s.order = i
		s.module.usesKafka = s.module.usesKafka || s.saysKafka || s.libraries != 0
		s.module.libraries |= s.libraries
		if s.file != nil && s.language == 0 {
			s.module.packageName = cmp.Or(s.module.packageName, packageNameIn(s.file))
		}
		if s.file != nil && s.language != 0 {
			p.byFile[s.file] = s
			p.byStem[s.stem()] = append(p.byStem[s.stem()], s)
		}
	}
	for _, file := range settings {
		owner := p.moduleOf(path.Dir(file.Path))
		shared := &settingsFile{Source: file}
		owner.own.files = append(owner.own.files, shared)
		owner.outermost.shared.files = append(owner.outermost.shared.files, shared)
	}
	return p
}

var packageName = lazy.Regexp(`(?m)^module +(\S+)|"name" *: *"([^"]+)"`)

func packageNameIn(build *inventory.File) string {
	if base := path.Base(build.Path); base != "go.mod" && base != "package.json" {
		return ""
	}
	found := packageName().FindStringSubmatch(build.Text)
	if found == nil {
		return ""
	}
	return found[1] + found[2]
}

func (p *project) nestModules() {
	for folder, m := range p.modules {
		m.outermost = m
		for parent := path.Dir(folder); parent != folder; parent = path.Dir(folder) {
			folder = parent
			if outer := p.modules[folder]; outer != nil {
				m.outermost = outer
			}
		}
	}
}

func (p *project) moduleOf(folder string) *module {
	for {
		if m := p.modules[folder]; m != nil {
			return m
		}
		parent := path.Dir(folder)
		if parent == folder {
			return p.loose
		}
		folder = parent
	}
}

func (p *project) sourceOf(scope *syntax.Scope) *source { return p.byFile[scope.File.File] }

// importPath returns the path without the parts that an import leaves out.
func (s *source) importPath() string {
	bare := strings.TrimSuffix(s.Path, path.Ext(s.Path))
	if base := path.Base(bare); s.language == syntax.Go || base == "index" || base == "__init__" {
		return path.Dir(bare)
	}
	return bare
}

func (s *source) stem() string { return path.Base(s.importPath()) }

func parseAll(sources []*source) {
	unparsed := slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return s.isParsed })
	parallel.Each(len(unparsed), func(i int) { unparsed[i].syntax() })
}

// maxNeighbours is how many files on each side of a file, in the order of paths, are searched for one name.
const maxNeighbours = 200

// neighbours cuts a long list of sorted candidates down to those around a source.
func neighbours(candidates []*source, from *source) []*source {
	at, _ := slices.BinarySearchFunc(candidates, from, func(a, b *source) int { return a.order - b.order })
	return candidates[max(at-maxNeighbours, 0):min(at+maxNeighbours, len(candidates))]
}

// nearestFirst sorts sources by how much of their path they share with another, and puts its own module first.
func nearestFirst(sources []*source, from *source) {
	nearness := func(s *source) int {
		shared := 0
		for i := 0; i < min(len(s.Path), len(from.Path)) && s.Path[i] == from.Path[i]; i++ {
			if s.Path[i] == '/' {
				shared++
			}
		}
		if s.module == from.module {
			return shared + len(from.Path)
		}
		return shared
	}
	slices.SortStableFunc(sources, func(a, b *source) int { return nearness(b) - nearness(a) })
}
