package main

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra/doc"

	"github.com/topicvet/topicvet/internal/cli"
)

// addExtras writes all that is the same on every platform.
func addExtras(stage string, committed time.Time) error {
	in := func(parts ...string) string { return filepath.Join(stage, filepath.Join(parts...)) }
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	root := cli.Root()
	root.DisableAutoGenTag = true
	header := &doc.GenManHeader{Section: "1", Date: &committed, Source: "topicvet " + cli.Version, Manual: "topicvet manual"}
	return errors.Join(
		os.WriteFile(in("README.md"), readme, 0o644),
		os.CopyFS(in("docs"), os.DirFS("docs")),
		os.CopyFS(in("examples"), os.DirFS("examples")),
		os.CopyFS(in("schemas"), os.DirFS("schemas")),
		os.Mkdir(in("completions"), 0o755),
		root.GenBashCompletionFileV2(in("completions", "topicvet.bash"), true),
		root.GenZshCompletionFile(in("completions", "_topicvet")),
		root.GenFishCompletionFile(in("completions", "topicvet.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(in("completions", "topicvet.ps1")),
		os.MkdirAll(in("man", "man1"), 0o755),
		doc.GenManTree(root, header, in("man", "man1")),
		runGo(nil, "run", "./web", "-o", in("page")),
	)
}
