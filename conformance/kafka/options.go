//go:build conformance

package kafka

// Options describes a cluster. The zero value is one broker with a plaintext listener.
type Options struct {
	// Brokers is the number of nodes, each both broker and controller, with
	// ids from 1. Zero means one.
	Brokers int
	// Properties are server properties for every node. They override the defaults.
	Properties map[string]string
	// FormatArgs are added to kafka-storage's format command, for example
	// "--add-scram", "SCRAM-SHA-256=[name=alice,password=secret]".
	FormatArgs []string
	// Listeners are client listeners besides the plaintext one, which is always
	// there. Their key stores and mechanisms go in Properties.
	Listeners []Listener
	// JVMFlags are added to each broker's java command and override the
	// defaults, for example "-Xmx2g".
	JVMFlags []string
}

// Listener is a client listener that every broker opens on a port of its own.
type Listener struct {
	// Name is the listener's name, in upper case.
	Name string
	// Protocol is PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL. Empty means the same as Name.
	Protocol string
}

// Plaintext names the listener that needs no credentials. Brokers use it between themselves too.
const Plaintext = "PLAINTEXT"

const controller = "CONTROLLER"

// listeners returns all of a node's listeners.
func (o Options) listeners() []Listener {
	return append([]Listener{{Name: controller, Protocol: Plaintext}, {Name: Plaintext}}, o.Listeners...)
}
