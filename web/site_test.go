package main

import (
	"maps"
	"sync"
	"testing"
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
		if name == fullEngine {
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
