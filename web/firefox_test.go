//go:build browser

package main

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed testdata/firefox-preferences.txt
var firefoxPreferences string

var startFirefox = sync.OnceValues(func() (*bidi, error) {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	profile, err := newFirefoxProfile()
	if err != nil {
		return nil, err
	}
	command := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "about:blank")
	// Without the first variable, a released Firefox ignores the preference that switches off remote settings.
	command.Env = append(os.Environ(), "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "MOZ_CRASHREPORTER_DISABLE=1", "HOME="+profile)
	output, err := command.StderrPipe()
	if err != nil {
		return nil, err
	}
	err = command.Start()
	if err != nil {
		return nil, err
	}
	stop := func() { _ = command.Process.Kill() }
	atExit = append(atExit, func() { _ = command.Wait() }, stop)
	defer time.AfterFunc(patience, stop).Stop()
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if url, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return connectBiDi(url)
		}
	}
	return nil, errors.New("it did not start WebDriver BiDi")
})

func newFirefoxProfile() (folder string, err error) {
	folder, err = os.MkdirTemp("", "topicvet-firefox")
	if err != nil {
		return "", err
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(os.Stderr, "Firefox was refused a request for", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	atExit = append(atExit, proxy.Close, func() { _ = os.RemoveAll(folder) })
	ports := fmt.Sprintf(`user_pref("network.proxy.http_port", %d); user_pref("network.proxy.ssl_port", %[1]d);`,
		proxy.Listener.Addr().(*net.TCPAddr).Port)
	return folder, os.WriteFile(filepath.Join(folder, "user.js"), []byte(firefoxPreferences+ports), 0o600)
}

type firefoxTab struct {
	p       *page
	bidi    *bidi
	context string
}

func openInFirefox(p *page) browserTab {
	p.t.Helper()
	connection, err := startFirefox()
	if err != nil {
		p.t.Fatal("these tests need firefox-esr or firefox on PATH: ", err)
	}
	f := &firefoxTab{p: p, bidi: connection}
	f.context = decoded[struct{ Context string }](p, f.call("browsingContext.create", object{"type": "tab"})).Context
	connection.pages.Store(f.context, p)
	p.t.Cleanup(func() { f.call("browsingContext.close", object{"context": f.context}) })
	return f
}

func (f *firefoxTab) call(method string, params object) json.RawMessage {
	f.p.t.Helper()
	result, err := f.bidi.call(method, params)
	if err != nil {
		f.p.t.Fatal(err)
	}
	return result
}

func (f *firefoxTab) navigate(url string) {
	f.call("browsingContext.navigate", object{"context": f.context, "url": url, "wait": "complete"})
}

func (f *firefoxTab) resize(width, height int64) {
	f.call("browsingContext.setViewport", object{"context": f.context, "viewport": object{"width": width, "height": height}})
}

func (f *firefoxTab) remote(expression string) remoteValue {
	f.p.t.Helper()
	outcome := decoded[struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}](f.p, f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.context}, "awaitPromise": true}))
	if outcome.ExceptionDetails != nil {
		f.p.t.Fatalf("%.300s threw %s", expression, outcome.ExceptionDetails.Text)
	}
	return outcome.Result
}

func (f *firefoxTab) evaluate(expression string) json.RawMessage {
	f.p.t.Helper()
	plain, err := f.remote(expression).MarshalJSON()
	if err != nil {
		f.p.t.Fatal(err)
	}
	return plain
}

func (f *firefoxTab) reference(element string) object {
	return object{"sharedId": f.remote(element).SharedID}
}

// perform uses the mouse or the keyboard, which only the tab in front receives.
func (f *firefoxTab) perform(device string, actions ...object) {
	f.p.t.Helper()
	if eval[bool](f.p, "document.hidden") {
		f.call("browsingContext.activate", object{"context": f.context})
	}
	f.call("input.performActions", object{"context": f.context, "actions": []object{{"type": device, "id": device, "actions": actions}}})
}

func (f *firefoxTab) click(element string) {
	f.p.t.Helper()
	f.p.waitFor(element + ".checkVisibility()")
	f.remote(element + `.scrollIntoView({block: "nearest", behavior: "instant"})`)
	f.perform("pointer",
		object{"type": "pointerMove", "x": 0, "y": 0, "origin": object{"type": "element", "element": f.reference(element)}},
		object{"type": "pointerDown", "button": 0},
		object{"type": "pointerUp", "button": 0})
}

func (f *firefoxTab) strike(keys []string) {
	f.p.t.Helper()
	var down, up []object
	for _, key := range keys {
		if named, found := namedKeys[key]; found {
			key = named.webDriver
		}
		down = append(down, object{"type": "keyDown", "value": key})
		up = slices.Insert(up, 0, object{"type": "keyUp", "value": key})
	}
	f.perform("key", append(down, up...)...)
}

func (f *firefoxTab) upload(element string, paths []string) {
	f.call("input.setFiles", object{"context": f.context, "element": f.reference(element), "files": paths})
}

func (f *firefoxTab) downloadTo(folder string) {
	f.call("browser.setDownloadBehavior", object{"downloadBehavior": object{"type": "allowed", "destinationFolder": folder}})
}
