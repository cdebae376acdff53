package inventory

import "cmp"

// ApplicationKind says what sort of thing an application is.
type ApplicationKind uint8

// The kinds of application.
const (
	ModuleApplication    ApplicationKind = iota // The files under one build file, or else in one folder.
	WorkloadApplication                         // A Kubernetes resource that runs something.
	ComposeApplication                          // A service of Docker Compose.
	ConnectorApplication                        // A Kafka Connect connector.
	DescribedApplication                        // A service that a file only describes, as AsyncAPI does.
)

// Application is a program that uses topics.
type Application struct {
	Name string
	Kind ApplicationKind
	// NamedAt is where the name is written. It is unset if the name is the folder's.
	NamedAt Span
	// Folder is the module's, or else that of the file that defines the application.
	Folder string
}

// NewApplication returns nil if the name is missing or is not yet known.
func NewApplication(kind ApplicationKind, name Value) *Application {
	if name.Text == "" || PlaceholderReason(name.Text) != "" {
		return nil
	}
	return &Application{Name: name.withoutSecret().Text, Kind: kind, NamedAt: name.Span, Folder: name.File.Folder()}
}

// Application returns the application that uses the name, or nil. Unless a
// reader has said otherwise, a use belongs to the module of the file that uses it.
func (n *Name) Application() *Application {
	if n.Facts != nil && n.Facts.Application != nil {
		return n.Facts.Application
	}
	if !n.IsUse() {
		return nil
	}
	return cmp.Or(n.UsedAt().File.Module, n.File.Module)
}

// ApplicationKey is equal for the files of one application. Stdin shares it with no file.
func (f *File) ApplicationKey() string {
	switch {
	case f.Virtual:
		return f.Path
	case f.Module != nil:
		return f.Module.Folder
	}
	return f.Folder()
}

// Within calls read, and gives an application the uses that read records and
// that have none yet. The application may be nil.
func (inv *Inventory) Within(application *Application, read func()) {
	first := len(inv.Names)
	read()
	application.Claim(inv.Names[first:])
}

// Claim gives the application the uses among names that have none yet. A nil application claims nothing.
func (a *Application) Claim(names []Name) {
	if a == nil {
		return
	}
	plain := &Facts{Application: a}
	for i := range names {
		switch n := &names[i]; {
		case !n.IsUse():
		case n.Facts == nil:
			n.Facts = plain
		case n.Facts.Application == nil:
			facts := *n.Facts // Other names may share them.
			facts.Application = a
			n.Facts = &facts
		}
	}
}
