package inventory

import "strings"

// IsTestPath reports whether a file is in a test folder. The path has forward slashes.
//
// A folder named "test" may also contain the settings of a test environment, as "overlays/test"
// does. That is apart from the rest too, as it is deployed on its own.
func IsTestPath(file string) bool { return TestFolderOf(file) != "" }

// TestFolderOf returns the innermost test folder that contains a file, or "".
func TestFolderOf(file string) string {
	for end := strings.LastIndexByte(file, '/'); end > 0; {
		start := strings.LastIndexByte(file[:end], '/')
		if isTestFolder(file[start+1 : end]) {
			return file[:end]
		}
		end = start
	}
	return ""
}

// IsComparedWith reports whether two names may be on one cluster, and no test folder keeps them apart.
// A rule that reports a pair asks this. One that looks for a name to satisfy another asks MayShareCluster.
func (n *Name) IsComparedWith(other *Name) bool {
	switch {
	case !n.MayShareCluster(other):
		return false
	case n.IsDeployedWith(other), n.isGivenByUser(), other.isGivenByUser():
		return true
	}
	return TestFolderOf(n.File.Path) == TestFolderOf(other.File.Path)
}

// isGivenByUser reports whether the name is in the run only to be compared, wherever its file is.
func (n *Name) isGivenByUser() bool { return n.Role == Existing || n.File.Virtual }

// IsDeployedWith reports whether two names that may share a cluster are known to be deployed together.
// They are if they have the same file, plan, cluster in the config, environment, kustomization, chart or Terraform root module.
func (n *Name) IsDeployedWith(other *Name) bool {
	switch {
	case n.File == other.File, n.File.Planned && other.File.Planned, n.File.Cluster.ID != "" && n.File.Cluster == other.File.Cluster:
		return true
	case n.Facts == nil || other.Facts == nil:
		return false
	case n.Declaration().sharesOverlayWith(other.Declaration()):
		return true
	case n.Facts.EnvironmentOwner != other.Facts.EnvironmentOwner:
		return false
	case n.Facts.EnvironmentOwner != "": // A name with no environment is in all those of its owner.
		return !n.Environment().Excludes(other.Environment())
	}
	return n.Environment() == other.Environment() && n.Environment() != Environment{}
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
