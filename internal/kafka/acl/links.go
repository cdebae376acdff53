package acl

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A Link is a principal as which a name may be used.
type Link struct {
	// Principal is empty if the login is there, but its user is not known.
	Principal string
	// At is the login, which must never be quoted. It is unset if the config states the link.
	At inventory.Span
	// Certain is false if the name may be used under another login, or may be replaced when it is deployed.
	Certain bool
}

// Linker finds the principals of the application that uses a name.
type Linker struct {
	stated   map[string]string
	bySecret map[string][]string
	// byApplication has the logins of workloads, services and connectors. byFile and byModule have those of modules.
	byApplication    map[applicationKey][]*inventory.Login
	byFile, byModule map[string][]*inventory.Login
}

// applicationKey has no folder, as one application is often described in several.
type applicationKey struct {
	kind inventory.ApplicationKind
	name string
}

// NewLinker is given the principals that the user has stated, by application. Those replace the logins.
func NewLinker(inv *inventory.Inventory, stated map[string]string) *Linker {
	l := &Linker{
		stated: stated, bySecret: map[string][]string{}, byApplication: map[applicationKey][]*inventory.Login{},
		byFile: map[string][]*inventory.Login{}, byModule: map[string][]*inventory.Login{},
	}
	for _, p := range inv.Principals {
		if p.Secret != "" && p.Name != "" {
			l.addOwners(p.Secret, p.Name)
		}
	}
	for _, p := range inv.Principals {
		if p.SecretOf != "" && l.bySecret[p.SecretOf] == nil {
			l.addOwners(p.Secret, "") // Its user is not in sight.
		} else if p.SecretOf != "" {
			l.addOwners(p.Secret, l.bySecret[p.SecretOf]...)
		}
	}
	for i := range inv.Logins {
		l.add(&inv.Logins[i])
	}
	return l
}

// addOwners records whose credentials a Secret contains. That may differ between environments.
func (l *Linker) addOwners(secret string, principals ...string) {
	for _, principal := range principals {
		if !slices.Contains(l.bySecret[secret], principal) {
			l.bySecret[secret] = append(l.bySecret[secret], principal)
		}
	}
}

func (l *Linker) add(login *inventory.Login) {
	file := login.At.File
	if login.Application != nil {
		key := applicationKey{login.Application.Kind, login.Application.Name}
		l.byApplication[key] = append(l.byApplication[key], login)
		return
	}
	l.byFile[file.Path] = append(l.byFile[file.Path], login)
	isForCode := inventory.IsApplicationConfig(file.Path) || strings.HasSuffix(file.Path, ".properties")
	if isForCode && file.Module != nil && !inventory.IsTestPath(file.Path) {
		l.byModule[moduleKey(file.Module)] = append(l.byModule[moduleKey(file.Module)], login)
	}
}

func moduleKey(module *inventory.Application) string { return module.Folder + "\x00" + module.Name }

// Links returns every principal as which a name may be read or written. It returns nil if the name is not linked.
func (l *Linker) Links(n *inventory.Name, access inventory.Access) []Link {
	application, usedIn := n.Application(), n.UsedAt().File
	if application == nil || isForDevelopment(n) {
		return nil
	}
	if principal, isStated := l.stated[application.Name]; isStated && (n.Facts == nil || !n.Facts.Remote) {
		return []Link{{Principal: principal, Certain: !mayBeReplaced(n)}}
	}
	var links []Link
	add := func(logins []*inventory.Login, isCertain func(*inventory.Login) bool) {
		for _, login := range logins {
			if appliesTo(login, n, access) {
				links = append(links, l.resolve(login, isCertain(login) && !login.Partial && !mayBeReplaced(n))...)
			}
		}
	}
	always, never := func(*inventory.Login) bool { return true }, func(*inventory.Login) bool { return false }
	if application.Kind != inventory.ModuleApplication {
		add(l.byApplication[applicationKey{application.Kind, application.Name}], func(login *inventory.Login) bool {
			return login.Application.Folder == application.Folder
		})
		return links
	}
	add(l.byFile[usedIn.Path], always)
	if isPartOfProgram(usedIn.Path) {
		add(l.byModule[moduleKey(application)], func(login *inventory.Login) bool {
			return inventory.IsApplicationConfig(login.At.File.Path) && !strings.HasPrefix(path.Base(usedIn.Path), "application-") ||
				n.Role == inventory.Derived && login.At.File.Folder() == usedIn.Folder()
		})
		// A workload with the module's name probably runs it.
		add(l.byApplication[applicationKey{inventory.WorkloadApplication, application.Name}], never)
	}
	return links
}

func appliesTo(login *inventory.Login, n *inventory.Name, access inventory.Access) bool {
	switch {
	case login.Only != inventory.UnknownAccess && login.Only != access:
		return false
	case n.Facts != nil && n.Facts.Remote:
		return login.Cluster.ID != "" && login.Cluster.ID == n.Facts.Cluster.ID
	}
	return !login.Cluster.IsKnownToDiffer(n.Cluster()) && !login.At.File.Cluster.IsKnownToDiffer(n.Cluster())
}

func (l *Linker) resolve(login *inventory.Login, isCertain bool) (links []Link) {
	switch {
	case login.Worker != "":
		for _, own := range l.byApplication[applicationKey{inventory.WorkloadApplication, login.Worker}] {
			links = append(links, l.resolve(own, isCertain)...)
		}
	case login.Secret != "":
		for _, principal := range l.bySecret[login.Secret] {
			links = append(links, Link{principal, login.At, isCertain})
		}
	default:
		links = []Link{{login.Principal, login.At, isCertain}}
	}
	return links
}

// standAlone are the extensions of the files that have their own login, or that someone else runs.
var standAlone = []string{
	"", ".sh", ".bash", ".ksh", ".zsh", ".mk", ".sql", ".ksql", ".tf", ".tofu", ".yml", ".yaml", ".json", ".properties", ".env", ".md",
}

// isPartOfProgram reports whether a file's names are used under the login of its module.
func isPartOfProgram(file string) bool {
	return inventory.IsApplicationConfig(file) || !slices.Contains(standAlone, path.Ext(file)) && !strings.Contains(file, "Dockerfile")
}

// isForDevelopment reports whether a name is for tests or a developer's machine, where a broker rarely has ACLs.
func isForDevelopment(n *inventory.Name) bool {
	base, line := strings.ToLower(path.Base(n.File.Path)), lineBefore(n.Span)
	for _, profile := range []string{"dev", "development", "local", "test"} {
		if strings.HasPrefix(line, "%"+profile+".") || inventory.IsApplicationConfig(base) &&
			(strings.Contains(base, "-"+profile+".") || strings.Contains(base, "."+profile+".")) {
			return true
		}
	}
	return inventory.IsTestPath(n.UsedAt().File.Path)
}

// mayBeReplaced reports whether a name is made from a variable's default, as in ${TOPIC:orders} or getenv("TOPIC", "orders").
func mayBeReplaced(n *inventory.Name) bool {
	written := strings.ToLower(lineBefore(n.Span) + n.Raw())
	return slices.ContainsFunc([]string{"${", "getenv", "environ", ".env", "env(", "default("}, func(sign string) bool {
		return strings.Contains(written, sign)
	})
}

// lineBefore returns the end of the text that is before a place on its line.
func lineBefore(at inventory.Span) string {
	const maxBytes = 200
	before := at.File.Text[max(0, at.Start-maxBytes):at.Start]
	return before[strings.LastIndexByte(before, '\n')+1:]
}
