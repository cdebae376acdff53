package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/topicvet/topicvet/internal/engine"
)

func TestExtendedConfigIsBakedIn(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"company.yaml": "version: 1\nconventions:\n  - template: '{a}.{b}'\n    segments: {a: {one-of: ['null', 007]}}\n" +
			"limits: {replicas: {min: 3}}\nrules: {uppercase: \"off\"}\nexclude:\n",
		"team.yaml": "version: 1\nextends: [company.yaml]\nlimits: {replicas: {max: 5}}\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	settings, err := company{config: filepath.Join(folder, "team.yaml")}.settings()
	if err != nil {
		t.Fatal(err)
	}
	options, err := engine.NewOptions(engine.Choices{Config: []byte(settings.Config)})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, settings.Config)
	}
	replicas, convention := options.Config.Limits["replicas"], options.Config.Conventions[0]
	if replicas.Min.Amount != 3 || replicas.Max.Amount != 5 || !convention.Matches("null.b") || !convention.Matches("007.b") {
		t.Errorf("something was lost from:\n%s", settings.Config)
	}
}
