package code

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/few"
)

// A lookup is a question that one file asks about other files.
type lookup struct {
	from         *source
	module, name string
}

// bindingsOf returns what a plain name means in a scope.
func (r *resolver) bindingsOf(name string, scope *syntax.Scope) []*syntax.Binding {
	language := scope.File.Language
	for s := scope; s != nil; s = s.Parent {
		found := s.Find(name)
		switch {
		case s.Kind != syntax.ClassScope:
		case s != scope && language.Is(syntax.Python|syntax.JavaScript), language == syntax.Go:
			found = nil // A member needs "this".
		case name == s.Name: // It means the class, and not a constructor.
			return []*syntax.Binding{s.Declaration}
		default:
			found = r.membersOf(s, name)
		}
		if len(found) > 0 {
			return found
		}
	}
	question := lookup{from: r.sourceOf(scope), name: name}
	return remember(r.lookups, question, func() []*syntax.Binding { return r.inOtherFiles(question.from, name) })
}

// remember computes a value once. While it is being computed, it is the zero value, which ends any cycle.
func remember[K comparable, V any](memory map[K]V, key K, compute func() V) V {
	value, known := memory[key]
	if !known {
		memory[key] = value
		value = compute()
		memory[key] = value
	}
	return value
}

// inOtherFiles finds a name that a file uses without importing it by name.
func (r *resolver) inOtherFiles(from *source, name string) []*syntax.Binding {
	if from.language == syntax.Go {
		return r.inGoPackage(from, name)
	}
	for _, wildcard := range from.parsed.Wildcards {
		outer, last := cutLast(wildcard)
		var found []*syntax.Binding
		switch {
		case from.language == syntax.Python:
			found = r.imported(from, wildcard, name)
		case from.language != syntax.CSharp && isCapitalised(last):
			found = r.membersOfFirst(r.imported(from, outer, last), name)
		case from.language == syntax.CSharp:
			found = r.membersOfFirst(r.nearestDeclared(from, last, nil), name)
		}
		if len(found) > 0 {
			return found
		}
	}
	if from.language.Is(syntax.Python | syntax.JavaScript) {
		return nil
	}
	return r.nearestDeclared(from, name, func(s *source) bool {
		return s.syntax() != nil && (s.parsed.Package == from.parsed.Package || slices.Contains(from.parsed.Wildcards, s.parsed.Package) ||
			from.language == syntax.CSharp &&
				(s.module == from.module || s.module.outermost == from.module.outermost || sharesRoot(s, from)))
	})
}

// sharesRoot reports whether two namespaces start alike, as an enclosing namespace or a global using needs no import.
func sharesRoot(a, b *source) bool {
	return leadingWord(a.parsed.Package) == leadingWord(b.parsed.Package) || b.parsed.Package == ""
}

func (r *resolver) membersOfFirst(classes []*syntax.Binding, name string) []*syntax.Binding {
	if len(classes) == 0 || classes[0].Defines == nil {
		return nil
	}
	return r.membersOf(classes[0].Defines, name)
}

func cutLast(dotted string) (outer, last string) {
	at := strings.LastIndexByte(dotted, '.')
	return dotted[:max(at, 0)], dotted[at+1:]
}

func isCapitalised(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }

// maxTried is how many files are parsed in the search for one declaration.
const maxTried = 8

func (r *resolver) nearestDeclared(from *source, name string, accepts func(*source) bool) []*syntax.Binding {
	all := remember(r.declarers, nameIn{name, from.language.Family()}, func() []*source { return r.declaring(name, from.language) })
	candidates := slices.Clone(neighbours(all, from))
	nearestFirst(candidates, from)
	for _, s := range candidates[:min(len(candidates), maxTried)] {
		if s == from || accepts != nil && !accepts(s) || s.syntax() == nil {
			continue
		}
		if found := s.parsed.Top.Find(name); len(found) > 0 && !isImport(found[0]) {
			return found
		}
	}
	return nil
}

func isImport(binding *syntax.Binding) bool { return importOf(binding) != nil }

// importOf returns the module that a binding is imported from, or nil.
func importOf(binding *syntax.Binding) *syntax.Expr {
	if len(binding.Values) == 0 {
		return nil
	}
	value := binding.Values[0]
	if value.Kind == syntax.Member {
		value = value.Of
	}
	if value.Kind != syntax.Import {
		return nil
	}
	return value
}

// inGoPackage returns the declarations of a name in a package. Methods are among them only if a receiver is given.
func (r *resolver) inGoPackage(member *source, name string) []*syntax.Binding {
	return slices.DeleteFunc(slices.Clone(r.goDeclarations(member, name)), func(b *syntax.Binding) bool {
		return b.Defines != nil && b.Defines.Receiver != nil
	})
}

func (r *resolver) goDeclarations(member *source, name string) []*syntax.Binding {
	own := r.goPackageOf(member)
	return remember(r.lookups, lookup{own.files[0], ".", name}, func() (found []*syntax.Binding) {
		for _, s := range own.filesFor(name) {
			if (s.isParsed || mayDeclareInGo(s.file.Text, name)) && s.syntax() != nil {
				found = append(found, s.parsed.Top.Find(name)...)
			}
		}
		return slices.DeleteFunc(found, isImport)
	})
}

func mayDeclareInGo(text, name string) bool {
	return few.ContainsAny(text, name) && few.ContainsAny(text, []string{
		"func " + name, ") " + name + "(", "type " + name + " ", "var " + name + " ", "const " + name + " ", "\n\t" + name + " ",
	}...)
}

// imported returns what a module, a package or a class has under a name.
func (r *resolver) imported(from *source, module, name string) []*syntax.Binding {
	return remember(r.lookups, lookup{from, module, name}, func() []*syntax.Binding {
		if from.language.Is(syntax.JVM) {
			if outer, last := cutLast(module); isCapitalised(last) {
				return r.membersOfFirst(r.imported(from, outer, last), name)
			}
			return r.nearestDeclared(from, name, func(s *source) bool { return s.syntax() != nil && s.parsed.Package == module })
		}
		target := r.moduleFile(from, module)
		if target != nil && from.language == syntax.Go {
			return r.inGoPackage(target, name)
		}
		if target != nil && len(target.parsed.Top.Find(name)) > 0 {
			return target.parsed.Top.Find(name)
		}
		if from.language == syntax.Go || name == "default" {
			return nil
		}
		// The name may be exported again from another file, or be in a package of the same workspace.
		folder := path.Base(strings.ReplaceAll(module, ".", "/"))
		if target != nil {
			folder = path.Dir(target.Path)
		}
		return r.nearestDeclared(from, name, func(s *source) bool {
			return strings.Contains(s.Path, folder+"/") || target == nil && isAlias(module) && s.module == from.module ||
				target == nil && strings.HasPrefix(module, "@") && r.isWorkspacePackage(s.module, module)
		})
	})
}

func isAlias(module string) bool {
	return few.ContainsAny(module[:min(len(module), 4)], "@/", "~", "#", "src/", "@app")
}

// isWorkspacePackage reports whether a module's package.json gives it the name that is imported.
func (r *resolver) isWorkspacePackage(m *module, imported string) bool {
	return m.packageName != "" && strings.HasPrefix(imported+"/", m.packageName+"/")
}

// moduleFile returns the file that an import of Go, Python or JavaScript means, or nil. For Go, it is any file of the package.
func (r *resolver) moduleFile(from *source, module string) *source {
	return remember(r.moduleFiles, lookup{from: from, module: module}, func() *source {
		wanted, isRelative := importedPath(from, module)
		candidates := slices.Clone(neighbours(r.byStem[path.Base(wanted)], from))
		nearestFirst(candidates, from)
		for _, s := range candidates {
			if s.language == from.language && s != from && isImportedAs(s, wanted, isRelative) && s.syntax() != nil {
				return s
			}
		}
		return nil
	})
}

func importedPath(from *source, module string) (wanted string, isRelative bool) {
	isRelative = strings.HasPrefix(module, ".")
	switch {
	case from.language == syntax.Python:
		bare := strings.TrimLeft(module, ".")
		module = strings.Repeat("../", max(len(module)-len(bare)-1, 0)) + strings.ReplaceAll(bare, ".", "/")
	case from.language == syntax.JavaScript && syntax.LanguageOf(module) != 0:
		module = strings.TrimSuffix(module, path.Ext(module))
	}
	if isRelative {
		return strings.TrimSuffix(path.Join(path.Dir(from.Path), module), "/index"), true
	}
	return strings.TrimLeft(module, "@~#/"), false
}

func isImportedAs(s *source, wanted string, isRelative bool) bool {
	own := s.importPath()
	switch {
	case isRelative:
		return own == wanted
	case s.language == syntax.Go && s.module.packageName != "":
		return path.Join(s.module.packageName, strings.TrimPrefix(own+"/", s.module.folder+"/")) == wanted
	case s.language == syntax.Go:
		return strings.HasSuffix(wanted, "/"+own)
	case s.language == syntax.JavaScript && !strings.Contains(wanted, "/"): // A package of that name is more likely.
		return false
	}
	return strings.HasSuffix("/"+own, "/"+wanted)
}
