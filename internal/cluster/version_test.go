package cluster

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"github.com/topicvet/topicvet/internal/kafka/release"
)

func TestVersion(t *testing.T) {
	for _, c := range []struct {
		requests *kversion.Versions
		level    int16
		want     release.Version
		text     string
	}{
		{kversion.V3_9_0(), 21, release.V(3, 9), "Kafka 3.9"},
		{kversion.V4_0_0(), 25, release.V(4, 0), "Kafka 4.0"},
		{kversion.V4_3_0(), 30, release.V(4, 3), "Kafka 4.3"},
		{kversion.V4_4_0(), 33, release.V(4, 4), "Kafka 4.4"},
		{kversion.V4_4_0(), 34, release.Version{}, "Kafka, perhaps newer than 4.4"},
		{kversion.V3_9_0(), 1021, release.Version{}, unknownVersion},
		{kversion.V2_8_0(), 0, release.V(2, 8), "Kafka 2.8"},
		{new(kversion.Versions), 0, release.Version{}, unknownVersion},
	} {
		response := kmsg.NewPtrApiVersionsResponse()
		c.requests.EachMaxKeyVersion(func(key, newest int16) {
			response.ApiKeys = append(response.ApiKeys, kmsg.ApiVersionsResponseApiKey{ApiKey: key, MaxVersion: newest})
		})
		if c.level > 0 {
			response.SupportedFeatures = []kmsg.ApiVersionsResponseSupportedFeature{{Name: "metadata.version", MinVersion: 1, MaxVersion: c.level}}
		}
		if got, text := versionOf(response); got != c.want || text != c.text {
			t.Errorf("got %v, %q; want %v, %q", got, text, c.want, c.text)
		}
	}
}
