package inventory

// RuntimeKind says what a Strimzi resource runs.
type RuntimeKind uint8

// The kinds of runtime.
const (
	Brokers RuntimeKind = iota + 1
	ConnectWorkers
)

// A RuntimeID is how a Strimzi resource refers to the one that runs it.
type RuntimeID struct {
	Kind RuntimeKind
	// Namespace is empty if it is not stated.
	Name, Namespace string
	// Path is that of the file with the resource or the reference.
	Path string
}

// A Runtime is a resource that says which Kafka version it runs.
type Runtime struct {
	RuntimeID
	Version string
}

// VersionOf returns, as written, the Kafka version of the resource that a reference leads to.
// It returns "" if there is no such resource, or if there are several and they disagree.
func (inv *Inventory) VersionOf(reference RuntimeID) (version string) {
	for _, runtime := range inv.Runtimes {
		if !reference.mayBe(runtime.RuntimeID) {
			continue
		}
		if version != "" && version != runtime.Version {
			return ""
		}
		version = runtime.Version
	}
	return version
}

func (id RuntimeID) mayBe(other RuntimeID) bool {
	inOneNamespace := id.Namespace == other.Namespace || id.Namespace == "" || other.Namespace == ""
	return id.Kind == other.Kind && id.Name != "" && id.Name == other.Name && inOneNamespace &&
		TestFolderOf(id.Path) == TestFolderOf(other.Path)
}
