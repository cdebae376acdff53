package spelling

import (
	"slices"
	"testing"
)

func TestNearMisses(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"customer_changed", "customers_changed", true}, {"shop.delivery", "shop.deliveries", true},
		{"order-status", "order-statuses", true}, {"van.job", "vans.jobs", true}, {"parcel-scans", "parcel-scnas", true},
		{"orderPlaced", "order-placed", true},
		{"scans.v1", "scans.v2", false}, {"van-locked", "van-unlocked", false}, {"mail.sync", "mail.async", false},
		{"order.create", "order.created", false}, {"prod.orders", "nprod.orders", false}, {"dev.orders", "qa.orders", false},
		{"orders-dlq", "orders-dlt", false}, {"orders", "orders-retry", false}, {"orders-retry-1", "orders-retry-2", false},
		{"orders", "orders", false},
	} {
		index := NewTypoIndex[string]()
		index.Add(c.a, c.a)
		if got := len(slices.Collect(index.NearMissesFor(c.b))) > 0; got != c.want || IsNearMiss(c.b, c.a) != c.want {
			t.Errorf("%s against %s: the index says %t, want %t", c.a, c.b, got, c.want)
		}
	}
}
