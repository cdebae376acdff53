package spelling_test

import (
	"slices"
	"testing"

	"github.com/topicvet/topicvet/internal/text/spelling"
)

func TestTypos(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"parcel-scans", "parcel-scnas"}: true, {"parcel-scans", "parcel.scans"}: true, {"parcel-scans", "parcelScans"}: true,
		{"orders", "order"}: true, {"payments.v1", "paymants.v1"}: true, {"shop.orders", "shop.orderss"}: true,
		{"orders.v2", "orders.v3"}: false, {"orders.v1", "orders.v11"}: false, {"orders", "orders2"}: false,
		{"orders.eu", "orders.us"}: false, {"topic-a", "topic-b"}: false, {"topica", "topicb"}: false,
		{"car.parked", "car.marked"}: false, {"shard.1.1", "shard.11"}: false, {"orders", "orders"}: false,
	} {
		index := spelling.NewTypoIndex[int]()
		index.Add(pair[0], 1)
		if got := len(slices.Collect(index.TyposFor(pair[1]))) > 0; got != want || spelling.IsTypo(pair[0], pair[1]) != want {
			t.Errorf("%q: got %v, want %v", pair, got, want)
		}
	}
}
