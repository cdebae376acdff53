package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
)

func TestSARIFStaysWithinGitHubsLimit(t *testing.T) {
	var names []string
	for i := range maxSARIFResults {
		names = append(names, fmt.Sprintf("Upper%d", i))
	}
	options := engine.Options{Config: &config.Config{}}
	result, err := engine.Check([]read.Input{{Path: read.NamesPath, Names: append(names, "last/one")}}, options)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	p := NewPrinter(&out, Style{})
	p.ToolVersion = "1.2.3"
	p.Result("sarif", result)
	if err := p.Flush(); err != nil {
		t.Fatal(err)
	}
	var log struct {
		Runs []struct {
			Tool        struct{ Driver struct{ Version string } }
			Results     []struct{ Level string }
			Invocations []struct{ ToolExecutionNotifications []sarifNotification }
		}
	}
	if err := json.Unmarshal(out.Bytes(), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	if len(run.Results) != maxSARIFResults || run.Results[0].Level != "error" || run.Tool.Driver.Version != "1.2.3" {
		t.Errorf("%d results, the first of level %s, from version %q", len(run.Results), run.Results[0].Level, run.Tool.Driver.Version)
	}
	said := run.Invocations[0].ToolExecutionNotifications[0].Message.Text
	if !strings.Contains(said, "only 25,000 of 25,001 findings") || len(p.Notices) != 1 {
		t.Errorf("the log says %q, and the notices are %q", said, p.Notices)
	}
}
