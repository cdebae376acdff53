//go:build browser

package main

import (
	"context"
	"encoding/json"
	"os"
	"sync"

	"github.com/chromedp/chromedp"
)

var startChromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.StartTimeout(patience))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	atExit = append(atExit, release)
	running, _ := chromedp.NewContext(allocator)
	return running, chromedp.Do(running)
})

type chromiumTab struct{ p *page }

func openInChromium(p *page) browserTab {
	p.t.Helper()
	running, err := startChromium()
	if err != nil {
		p.t.Fatal("these tests need Chromium or Chrome on PATH: ", err)
	}
	ctx, closeTab := chromedp.NewContext(running)
	p.t.Cleanup(closeTab)
	p.ctx = ctx
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == "error") {
				p.logError(message.Text)
			}
		}
	}()
	p.send("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	p.send("Browser.grantPermissions", object{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}})
	return chromiumTab{p}
}

func (c chromiumTab) navigate(url string) { c.p.do(chromedp.Navigate(url)) }

func (c chromiumTab) resize(width, height int64) { c.p.do(chromedp.EmulateViewport(width, height)) }

func (c chromiumTab) evaluate(expression string) json.RawMessage {
	c.p.t.Helper()
	return act(c.p, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) click(element string) { c.p.do(chromedp.Click(chromedp.JSPath(element))) }

func (c chromiumTab) upload(element string, paths []string) {
	c.p.do(chromedp.SetUploadFiles(chromedp.JSPath(element), paths))
}

func (c chromiumTab) downloadTo(folder string) {
	c.p.send("Browser.setDownloadBehavior", object{"behavior": "allow", "downloadPath": folder})
}

func (c chromiumTab) strike(keys []string) {
	c.p.t.Helper()
	last := len(keys) - 1
	var modifiers []chromedp.Modifier
	for _, name := range keys[:last] {
		modifiers = append(modifiers, map[string]chromedp.Modifier{"Control": chromedp.ModifierCtrl, "Shift": chromedp.ModifierShift}[name])
	}
	key := keys[last]
	if named, found := namedKeys[key]; found {
		key = named.chromium
	}
	c.p.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(modifiers...)))
}

// act, do and send speak the DevTools protocol, for what is tested in Chromium alone.
func act[T any](p *page, action chromedp.Action[T]) T {
	p.t.Helper()
	if p.ctx == nil {
		p.t.Fatal("this step works only in Chromium")
	}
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

func (p *page) send(method string, params object) {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error { return target.Call(ctx, method, params, nil) }))
}
