package mirroring

import (
	"errors"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/mirror"
)

const (
	defaultClass  = "org.apache.kafka.connect.mirror.DefaultReplicationPolicy"
	identityClass = "org.apache.kafka.connect.mirror.IdentityReplicationPolicy"
	// Strimzi's class extends Kafka's, and adds nothing.
	strimziIdentityClass = "io.strimzi.kafka.connect.mirror.IdentityReplicationPolicy"
)

// ErrUnknownPolicy is the error for a class that has no template.
var ErrUnknownPolicy = errors.New("the policy is not known: give it a template under replication-policies in the config")

// PolicyFor returns "default", "identity", or the policy of a Java class. Kafka's own classes need no package.
// In MirrorMaker's own config, they do.
func PolicyFor(class, sourceAlias string, s mirror.Settings, templates inventory.Settings) (mirror.Policy, error) {
	switch class {
	case "default", defaultClass:
		return mirror.NewDefault(s), nil
	case "identity", identityClass, strimziIdentityClass:
		return mirror.NewIdentity(sourceAlias, s), nil
	}
	if template := templates.Get(class); template.IsSet() {
		return mirror.NewTemplate(template.Text, s)
	}
	switch class {
	case "DefaultReplicationPolicy":
		return mirror.NewDefault(s), nil
	case "IdentityReplicationPolicy":
		return mirror.NewIdentity(sourceAlias, s), nil
	}
	return nil, ErrUnknownPolicy
}

// versionOf returns the Kafka version that a connector's MirrorMaker or KafkaConnect states, if any.
func versionOf(connector *inventory.Connector, inv *inventory.Inventory) release.Version {
	written := inv.VersionOf(connector.Runtime)
	if connector.Resource != nil {
		written = connector.Resource.Version
	}
	version, _ := release.Parse(written) // A placeholder states nothing.
	return version
}

// sharedVersion returns the Kafka version that every MirrorMaker states, if there is one.
func sharedVersion(inv *inventory.Inventory) release.Version {
	var versions []release.Version
	for _, connector := range inv.Connectors {
		if isMirror(connector) {
			versions = append(versions, versionOf(connector, inv))
		}
	}
	versions = slices.Compact(versions)
	if len(versions) != 1 || len(inv.MirrorConfigs) > 0 {
		return release.Version{}
	}
	return versions[0]
}

// BehaviourOf returns how a version behaves: the newest, if none is stated.
func BehaviourOf(version release.Version) mirror.Behaviour {
	version = version.Judged()
	switch {
	case version.Before(release.V(4, 0)):
		return mirror.Kafka39
	case version.Before(release.V(4, 4)):
		return mirror.Kafka40
	}
	return mirror.Kafka44
}
