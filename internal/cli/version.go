package cli

import "runtime/debug"

// Version is the release that this source is, or follows.
const Version = "0.2.0"

// versionText adds the commit, if Go has stamped it into the program.
func versionText() string {
	stamped := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			stamped[setting.Key] = setting.Value
		}
	}
	commit := stamped["vcs.revision"]
	if commit == "" {
		return Version
	}
	commit = commit[:min(len(commit), 12)]
	if stamped["vcs.modified"] == "true" {
		commit += ", modified"
	}
	return Version + " (" + commit + ")"
}
