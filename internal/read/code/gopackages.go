package code

import (
	"path"
	"slices"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// A goPackage is the Go files of one folder.
type goPackage struct {
	files []*source
	// declaring has the files by the names that they declare. Only a large package has it.
	declaring map[string][]*source
}

// fewGoFiles is the most files whose text is searched for each name.
const fewGoFiles = 200

func (r *resolver) goPackageOf(member *source) *goPackage {
	if r.goPackages == nil {
		r.goPackages = map[string]*goPackage{}
		for _, s := range r.sources {
			if s.language == syntax.Go && s.file != nil {
				own := remember(r.goPackages, path.Dir(s.Path), func() *goPackage { return &goPackage{} })
				own.files = append(own.files, s)
			}
		}
	}
	return r.goPackages[path.Dir(member.Path)]
}

// filesFor returns the files that may declare a name.
func (p *goPackage) filesFor(name string) []*source {
	if len(p.files) <= fewGoFiles {
		return p.files
	}
	if p.declaring == nil {
		p.declaring = map[string][]*source{}
		parseAll(p.files)
		for _, s := range p.files {
			if s.parsed == nil {
				continue
			}
			for _, binding := range s.parsed.Top.Bindings {
				p.declaring[binding.Name] = append(p.declaring[binding.Name], s)
			}
		}
	}
	return slices.Compact(slices.Clone(p.declaring[name]))
}
