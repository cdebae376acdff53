package read_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/format"
)

// loadBesideEnv reads one found file that has a .env file beside it.
func loadBesideEnv(t *testing.T, name, text, env string) *inventory.Inventory {
	t.Helper()
	folder := fstest.MapFS{name: {Data: []byte(text)}, ".env": {Data: []byte(env)}}
	inv, err := read.Load([]read.Input{{
		Path: name, Found: true, Place: format.Place{Tree: folder, Entry: name, Path: name},
		Open: func() (io.ReadCloser, error) { return folder.Open(name) },
	}}, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return inv
}

// numbered repeats a line, with a new number for its %d each time.
func numbered(line string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, line, i)
	}
	return text.String()
}

func TestLargeEnvFileFillsEveryComposeService(t *testing.T) {
	const count = 1100
	services := numbered("  s%d: {image: app, environment: {KAFKA_TOPIC: '${T%[1]d}'}}\n", count)
	inv := loadBesideEnv(t, "compose.yaml", "services:\n"+services, numbered("T%d=shop.t%[1]d\n", count))
	if len(inv.Names) != count || len(inv.Unchecked) > 0 {
		t.Errorf("%d names, %d unchecked", len(inv.Names), len(inv.Unchecked))
	}
}

func TestLargeBundleOfManifestsIsNotData(t *testing.T) {
	const pod = "kind: Pod\nspec:\n  containers:\n  - env: [{name: KAFKA_TOPIC, value: shop.orders}]\n"
	inv := loadBesideEnv(t, "all.yaml", pod+"---\nkind: Other\ntext: "+strings.Repeat("x", appsettings.MaxBytes), "")
	if len(inv.Names) != 1 || inv.Names[0].Text != "shop.orders" {
		t.Errorf("got %v", inv.Names)
	}
}

func TestVariablesFromConfigMapsAreLimited(t *testing.T) {
	configMap := "kind: ConfigMap\nmetadata: {name: shared}\ndata:\n  KAFKA_TOPIC: shop.orders\n" + numbered("  V%d: x\n", 999)
	const pod = "---\nkind: Pod\nmetadata: {name: p%d}\nspec: {containers: [envFrom: [configMapRef: {name: shared}]]}\n"
	for pods, isLimited := range map[int]bool{100: false, 102: true} {
		inv := loadBesideEnv(t, "all.yaml", configMap+numbered(pod, pods), "")
		saysLimit := len(inv.Unchecked) > 0 && strings.Contains(inv.Unchecked[0].Reason, "limit of 100,000 variables")
		if len(inv.Names) == 0 || saysLimit != isLimited {
			t.Errorf("%d pods: %d names, unchecked %v", pods, len(inv.Names), inv.Unchecked)
		}
	}
}
