//go:build browser

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The site is served from below the root, as a static host may serve it.
const subPath = "/tools/topicvet/"

const patience = 90 * time.Second

// atExit stops the browsers that were started, last step first.
var atExit []func()

func TestMain(m *testing.M) {
	m.Run()
	for _, step := range slices.Backward(atExit) {
		step()
	}
}

// browserTab is what each browser must do. A step that fails ends the test.
// An element is given as a JavaScript expression.
type browserTab interface {
	navigate(url string)
	resize(width, height int64)
	evaluate(expression string) json.RawMessage
	click(element string)
	// strike presses the last key while it holds down the others.
	strike(keys []string)
	upload(element string, paths []string)
	downloadTo(folder string)
}

// A browser opens an empty tab for a page, and closes it when the page's test ends.
type browser func(*page) browserTab

// inEachBrowser runs a test on the plain site in Chromium and in Firefox. The test reports to p.t.
func inEachBrowser(t *testing.T, test func(p *page)) {
	t.Run("chromium", func(t *testing.T) { test(visit(t, "")) })
	t.Run("firefox", func(t *testing.T) { test(visitIn(t, openInFirefox, plainSite(t), "")) })
}

// page is one tab of the browser. Its test fails if the page throws, breaks its
// own policy, or logs any other error.
type page struct {
	t       testing.TB
	browser browser
	tab     browserTab
	url     string
	// ctx is the tab for chromedp. It is nil in Firefox.
	ctx context.Context
	// expected is part of each error that the test means to cause.
	expected string

	mu       sync.Mutex
	requests []string
	errors   []string
}

// visit opens the plain site in Chromium at a fragment, such as "#validate".
func visit(t testing.TB, fragment string) *page {
	t.Helper()
	return visitSite(t, plainSite(t), fragment)
}

func visitSite(t testing.TB, handler http.Handler, fragment string) *page {
	t.Helper()
	return visitIn(t, openInChromium, handler, fragment)
}

// visit opens the plain site in a new tab of the same browser.
func (p *page) visit(fragment string) *page {
	p.t.Helper()
	return visitIn(p.t, p.browser, plainSite(p.t), fragment)
}

func visitIn(t testing.TB, open browser, handler http.Handler, fragment string) *page {
	t.Helper()
	p := &page{t: t, browser: open}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		p.requests = append(p.requests, r.Method+" "+r.RequestURI)
		p.mu.Unlock()
		http.StripPrefix(strings.TrimSuffix(subPath, "/"), handler).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.url = server.URL + subPath
	t.Cleanup(func() {
		for _, text := range p.loggedErrors() {
			if p.expected == "" || !strings.Contains(text, p.expected) {
				t.Errorf("the page logged an error: %s", text)
			}
		}
	})
	p.tab = open(p)
	p.tab.resize(1280, 800)
	p.tab.navigate(p.url + fragment)
	p.waitFor(`document.querySelector("[role=tabpanel]:not([hidden]) > *")`)
	return p
}

func (p *page) logError(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.errors = append(p.errors, text)
}

func (p *page) loggedErrors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.errors)
}

type object = map[string]any

// script puts args, as JSON, in place of each %s.
func script(format string, args ...any) string {
	for i, arg := range args {
		encoded, err := json.Marshal(arg)
		if err != nil {
			panic(err)
		}
		args[i] = encoded
	}
	return fmt.Sprintf(format, args...)
}

func eval[T any](p *page, expression string) T {
	p.t.Helper()
	return decoded[T](p, p.tab.evaluate(expression))
}

// decoded reads JSON. No JSON at all, which is how undefined arrives, gives the zero value.
func decoded[T any](p *page, encoded json.RawMessage) (value T) {
	p.t.Helper()
	if len(encoded) == 0 {
		return value
	}
	err := json.Unmarshal(encoded, &value)
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p *page) waitFor(condition string) {
	p.t.Helper()
	p.waitUntil(condition, func() bool { return eval[bool](p, "Boolean("+condition+")") })
}

func (p *page) waitUntil(what string, isTrue func() bool) {
	p.t.Helper()
	for start := time.Now(); !isTrue(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience/3 {
			p.t.Fatalf("it never came true that %s. The page says:\n%.3000s", what, eval[string](p, "document.body.innerText"))
		}
	}
}

// settle waits until the engine has answered all that was asked.
func (p *page) settle() {
	p.t.Helper()
	eval[bool](p, `new Promise((done) => setTimeout(done, 0, true))`)
	p.waitFor(`!document.querySelector("[aria-busy=true]")`)
}

// set gives a field a value, as if it had been typed or chosen.
func (p *page) set(selector, value string) {
	p.t.Helper()
	p.waitFor(script(`document.querySelector(%s)`, selector))
	eval[bool](p, script(`{ const field = document.querySelector(%s); field.value = %s; field.dispatchEvent(new Event("input", {bubbles: true})) }`, selector, value))
	p.settle()
}

func (p *page) click(selector string) {
	p.t.Helper()
	p.waitFor(script(`document.querySelector(%s)`, selector))
	p.tab.click(script(`document.querySelector(%s)`, selector))
	p.settle()
}

// press clicks the visible button or link whose text or label starts with label.
func (p *page) press(label string) {
	p.t.Helper()
	find := script(`[...document.querySelectorAll("button:not([role=tab]), a")].find((b) => b.checkVisibility() && (b.ariaLabel ?? b.innerText).startsWith(%s))`, label)
	p.waitFor(find)
	p.tab.click(find)
	p.settle()
}

// texts returns the text of each element that a selector finds.
func (p *page) texts(selector string) []string {
	p.t.Helper()
	return eval[[]string](p, script(`[...document.querySelectorAll(%s)].map((element) => element.textContent)`, selector))
}

// sees waits for an element that a selector finds to hold some text.
func (p *page) sees(selector, text string) {
	p.t.Helper()
	p.waitFor(script(`[...document.querySelectorAll(%s)].some((element) => element.textContent.includes(%s))`, selector, text))
}

func (p *page) value(selector string) string {
	p.t.Helper()
	return eval[string](p, script(`document.querySelector(%s).value`, selector))
}

// copied presses a button, and returns what it gives the clipboard.
func (p *page) copied(label string) string {
	p.t.Helper()
	eval[bool](p, `window.copied = undefined; navigator.clipboard.writeText = async (text) => { window.copied = text }; true`)
	p.press(label)
	p.waitFor(`window.copied`)
	return eval[string](p, `window.copied`)
}

// downloaded presses a button, and returns the content of the file that it saves under a name.
func (p *page) downloaded(label, name string) string {
	p.t.Helper()
	folder := p.t.TempDir()
	p.tab.downloadTo(folder)
	p.press(label)
	var content []byte
	p.waitUntil(name+" is downloaded", func() bool {
		content, _ = os.ReadFile(filepath.Join(folder, name))
		return len(content) > 0
	})
	return string(content)
}

// followShareLink opens the page's share link in a new tab.
func (p *page) followShareLink() *page {
	p.t.Helper()
	shared := p.visit(strings.TrimPrefix(p.copied("Share link"), p.url))
	shared.settle()
	return shared
}
