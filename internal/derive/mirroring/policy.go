package mirroring

import (
	"errors"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/mirror"
)

const (
	defaultClass  = "org.apache.kafka.connect.mirror.DefaultReplicationPolicy"
	identityClass = "org.apache.kafka.connect.mirror.IdentityReplicationPolicy"
)

// ErrUnknownPolicy is the error for a class that has no template.
var ErrUnknownPolicy = errors.New("the policy is not known: give it a template under replication-policies in the config")

// PolicyFor returns "default", "identity", or the policy of a Java class.
func PolicyFor(class, sourceAlias string, s mirror.Settings, templates inventory.Settings) (mirror.Policy, error) {
	switch class {
	case "default", defaultClass:
		return mirror.NewDefault(s), nil
	case "identity", identityClass:
		return mirror.NewIdentity(sourceAlias, s), nil
	}
	if template := templates.Get(class); template.IsSet() {
		return mirror.NewTemplate(template.Text, s)
	}
	return nil, ErrUnknownPolicy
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
