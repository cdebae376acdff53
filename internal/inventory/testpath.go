package inventory

import (
	"path"
	"strings"
)

// IsTestPath reports whether a file is in a test folder. The path has forward slashes.
//
// A folder named "test" may also contain the settings of a test environment, as "overlays/test"
// does. That is apart from the rest too, as it is deployed on its own.
func IsTestPath(file string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if isTestFolder(folder) {
			return true
		}
	}
	return false
}

func isTestFolder(name string) bool {
	// Gradle's source sets, such as integrationTest, and .NET's projects, such as Orders.UnitTests.
	if strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests") {
		return true
	}
	name = strings.ToLower(name)
	switch strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "") {
	case "test", "tests", "testdata", "testfixtures", "testresources", "fixtures", "e2e", "e2etest", "e2etests",
		"unittest", "unittests", "integrationtest", "integrationtests", "systemtest", "systemtests", "itest", "itests":
		return true
	}
	return false
}
