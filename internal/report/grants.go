package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/acl"
)

// GrantsOf returns the place of every ACL that covers a topic.
func GrantsOf(acls []inventory.ACL, topic string) (places []Place) {
	covering := acl.NewIndex(acls).Covering(inventory.TopicResource, topic)
	slices.SortStableFunc(covering, func(a, b *inventory.ACL) int {
		return cmp.Or(a.Name.Compare(b.Name.Span), strings.Compare(a.Principal, b.Principal))
	})
	for _, a := range covering {
		place := Place{Action: "grants", Cluster: a.OnCluster().String(), Location: a.Name.Location()}
		if a.Deny {
			place.Action = "denies"
		}
		place.Principal = a.Principal
		place.Operations = strings.Join(a.Operations.Names(), ",")
		places = append(places, place)
	}
	return slices.Compact(places)
}
