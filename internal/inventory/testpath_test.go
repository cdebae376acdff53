package inventory

import "testing"

func TestIsTestPath(t *testing.T) {
	for path, want := range map[string]bool{
		"src/test/resources/topic.yaml": true, "web/__tests__/a.js": true, "src/integrationTest/a.yaml": true,
		"Orders.UnitTests/a.json": true, "testdata/a.yaml": true, "integration-tests/a/b.yaml": true,
		"test.yaml": false, "latest/a.yaml": false, "src/main/contest/a.yaml": false, "test-results-service/a.yaml": false,
	} {
		if got := IsTestPath(path); got != want {
			t.Errorf("IsTestPath(%q) = %v, want %v", path, got, want)
		}
	}
}
