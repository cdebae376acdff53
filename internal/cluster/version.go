package cluster

import (
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"github.com/topicvet/topicvet/internal/kafka/release"
)

const unknownVersion = "Kafka version unknown"

// foreignGap is so far above any release's level that the numbering must be
// another maker's.
const foreignGap = 30

func versionsRequest() *kmsg.ApiVersionsRequest {
	request := kmsg.NewPtrApiVersionsRequest()
	request.ClientSoftwareName, request.ClientSoftwareVersion = "topicvet", "1"
	return request
}

// versionOf works out the release, which no response states. Each release
// raises the highest metadata.version that a KRaft broker supports, whatever
// level the cluster runs at. Without it, the list of requests is the only clue.
func versionOf(response *kmsg.ApiVersionsResponse) (release.Version, string) {
	versions := kversion.FromApiVersionsResponse(response)
	level := metadataLevel(versions)
	if level == 0 {
		return guessedVersion(versions.VersionGuess())
	}
	var below release.Version
	var gap int16
	for _, known := range knownReleases() {
		switch theirs := metadataLevel(kversion.FromString(known.String())); {
		case theirs == level:
			return known, "Kafka " + known.String()
		case theirs != 0 && theirs < level:
			below, gap = known, level-theirs
		}
	}
	if below.Stated() && gap < foreignGap {
		return release.Version{}, "Kafka, perhaps newer than " + below.String()
	}
	return release.Version{}, unknownVersion
}

func guessedVersion(guess string) (release.Version, string) {
	if exact, err := release.Parse(strings.TrimPrefix(guess, "v")); err == nil {
		return exact, "Kafka " + exact.String()
	}
	return release.Version{}, unknownVersion
}

func metadataLevel(versions *kversion.Versions) (level int16) {
	versions.EachSupportedFeature(func(name string, _, highest int16) {
		if name == "metadata.version" {
			level = highest
		}
	})
	return level
}

// knownReleases lists the releases that franz-go has tables for, oldest first.
func knownReleases() []release.Version {
	var known []release.Version
	for _, text := range kversion.VersionStrings() {
		if v, err := release.Parse(strings.TrimPrefix(text, "v")); err == nil && v.Major > 0 {
			known = append(known, v)
		}
	}
	slices.SortFunc(known, func(a, b release.Version) int { return (a.Major-b.Major)*1000 + a.Minor - b.Minor })
	return known
}
