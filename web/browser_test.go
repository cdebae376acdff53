//go:build browser

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// The site is served from below the root, as a static host may serve it.
const subPath = "/tools/topicvet/"

const patience = 90 * time.Second

var browser context.Context

func TestMain(m *testing.M) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(patience))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ = chromedp.NewContext(allocator)
	if err := chromedp.Do(browser); err != nil {
		fmt.Fprintln(os.Stderr, "these tests need Chromium or Chrome on PATH:", err)
		os.Exit(1)
	}
	status := m.Run()
	release()
	os.Exit(status)
}

// page is one tab of the browser. Its test fails if the page throws, breaks its
// own policy, or logs any other error.
type page struct {
	t   testing.TB
	ctx context.Context
	url string
	// expected is part of each error that the test means to cause.
	expected string

	mu       sync.Mutex
	requests []string
	errors   []string
}

// visit opens the plain site at a fragment, such as "#validate".
func visit(t testing.TB, fragment string) *page {
	t.Helper()
	return visitSite(t, plainSite(t), fragment)
}

func visitSite(t testing.TB, handler http.Handler, fragment string) *page {
	t.Helper()
	p := &page{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		p.requests = append(p.requests, r.Method+" "+r.RequestURI)
		p.mu.Unlock()
		http.StripPrefix(strings.TrimSuffix(subPath, "/"), handler).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	ctx, closeTab := chromedp.NewContext(browser)
	p.ctx, p.url = ctx, server.URL+subPath
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == "error") {
				p.mu.Lock()
				p.errors = append(p.errors, message.Text)
				p.mu.Unlock()
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, text := range p.errors {
			if p.expected == "" || !strings.Contains(text, p.expected) {
				t.Errorf("the page logged an error: %s", text)
			}
		}
	})
	p.send("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	p.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(p.url+fragment))
	p.waitFor(`document.querySelector("[role=tabpanel]:not([hidden]) > *")`)
	return p
}

func act[T any](p *page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	act(p, chromedp.Steps(steps...))
}

type object = map[string]any

// send runs a command of the DevTools protocol.
func (p *page) send(method string, params object) {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error { return target.Call(ctx, method, params, nil) }))
}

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
	return act(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func (p *page) waitFor(condition string) {
	p.t.Helper()
	for start := time.Now(); !eval[bool](p, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience/3 {
			p.t.Fatalf("it never came true that %s. The page says:\n%.3000s", condition, eval[string](p, "document.body.innerText"))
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
	p.do(chromedp.Click(chromedp.CSS(selector)))
	p.settle()
}

// press clicks the visible button or link whose text or label starts with label.
func (p *page) press(label string) {
	p.t.Helper()
	find := script(`[...document.querySelectorAll("button:not([role=tab]), a")].find((b) => b.checkVisibility() && (b.ariaLabel ?? b.innerText).startsWith(%s))`, label)
	p.waitFor(find)
	p.do(chromedp.Click(chromedp.JSPath(find)))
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

// followShareLink opens the page's share link in a new tab.
func (p *page) followShareLink() *page {
	p.t.Helper()
	shared := visit(p.t, strings.TrimPrefix(p.copied("Share link"), p.url))
	shared.settle()
	return shared
}
