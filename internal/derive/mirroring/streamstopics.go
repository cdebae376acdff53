package mirroring

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/support/few"
)

// needsCopy reports whether a requirement applies to a topic. People also choose names that end in
// "-changelog" or "-repartition", so such an ending alone does not show that Kafka Streams made it.
func (t *Topology) needsCopy(candidate *Topic) bool {
	return t.isUsers(candidate) ||
		t.isOriginal(candidate) && wellknown.Tool(candidate.Name) == wellknown.Streams && !t.isMadeByStreams(candidate.Name)
}

// isMadeByStreams looks for a part that Streams generates, or for a known application id at the start of the name.
func (t *Topology) isMadeByStreams(name string) bool {
	if few.ContainsAny(name, "-KSTREAM-", "-KTABLE-", "-STATE-STORE-", "-subscription-registration-topic", "-subscription-response-topic") {
		return true
	}
	for end := strings.LastIndexByte(name, '-'); end > 0; end = strings.LastIndexByte(name[:end], '-') {
		if t.applicationIDs[name[:end]] {
			return true
		}
	}
	return false
}

func applicationIDsOf(inv *inventory.Inventory) map[string]bool {
	ids := map[string]bool{}
	for i := range inv.Names {
		if n := &inv.Names[i]; n.Is(inventory.ApplicationID) {
			ids[n.Text] = true
		}
	}
	return ids
}
