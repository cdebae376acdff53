package main

import (
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/topicvet/topicvet/packaging/notices"
)

var buildOnce = sync.OnceValues(build)

// plainSite returns the site as it is built with no flags.
func plainSite(t testing.TB) site {
	t.Helper()
	built, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	built = maps.Clone(built)
	built[descriptionName], err = (company{}).describe()
	if err != nil {
		t.Fatal(err)
	}
	return built
}

// All files count, though a first visit asks for fewer: those of one tab.
func TestFirstDownloadIsSmall(t *testing.T) {
	const limit = 2_500_000
	total := 0
	for name, content := range plainSite(t) {
		if name == fullEngine || name == notices.FileName {
			continue
		}
		if name != smallEngine {
			var err error
			content, err = gzipped(content)
			if err != nil {
				t.Fatal(err)
			}
		}
		total += len(content)
	}
	t.Logf("the first download is %d bytes", total)
	if total > limit {
		t.Errorf("that is over the limit of %d", limit)
	}
}

func TestThePageLinksToItsNotices(t *testing.T) {
	built := plainSite(t)
	if !strings.Contains(string(built["index.html"]), `href="`+notices.FileName+`"`) {
		t.Error("the page has no link to the notices")
	}
	// Only the full engine links HCL, and neither links the Kafka client.
	for part, isWanted := range map[string]bool{"wasm_exec.js": true, "The Go Authors": true, "hashicorp/hcl": true, "franz-go": false} {
		if strings.Contains(string(built[notices.FileName]), part) != isWanted {
			t.Errorf("the notices must contain %q: %v", part, isWanted)
		}
	}
}
