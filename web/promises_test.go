//go:build browser

package main

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

func TestOnlyTheSitesOwnFilesAreRequested(t *testing.T) {
	built := plainSite(t)
	p := visitSite(t, built, "")
	var urls []string
	err := chromedp.Listen(p.ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			p.mu.Lock()
			defer p.mu.Unlock()
			urls = append(urls, sent.Request.URL)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	p.do(chromedp.Reload())
	p.set("#names", "private/name")
	p.upload(saved(t, t.TempDir(), "private.tf", terraformFile))
	p.sees("#answer", "from/terraform")
	p.copied("Share link")
	for _, tab := range []string{"build", "mirror", "streams", "reference"} {
		p.click("#tab-" + tab)
		p.waitFor(script(`document.querySelector(%s)`, "#panel-"+tab+" > *"))
	}
	if kept := eval[int](p, `localStorage.length + sessionStorage.length + document.cookie.length`); kept > 0 {
		t.Error("the page stores something")
	}

	isOwn := func(name string) bool { return name == "" || built[name] != nil }
	for _, request := range p.requested() {
		if !isOwn(strings.TrimPrefix(request, "GET "+subPath)) {
			t.Errorf("the server got %s", request)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, url := range urls {
		if !isOwn(strings.TrimPrefix(url, p.url)) && !strings.HasPrefix(url, "blob:") {
			t.Errorf("the browser asked for %s", url)
		}
	}
	if !slices.Contains(urls, p.url+fullEngine) {
		t.Errorf("the browser's requests were not seen: %q", urls)
	}
}

// The other site is a server of this test's own, which would answer.
func TestPolicyKeepsPageAndWorkerFromOtherSites(t *testing.T) {
	var reached atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer other.Close()
	attempt := script(`fetch(%s, {mode: "no-cors"}).then(() => "sent", () => "blocked")`, other.URL)
	built := plainSite(t)
	built["worker.js"] = []byte("self.onmessage = async () => self.postMessage({answer: await " + attempt + "});")
	p := visitSite(t, built, "")
	fromPage := eval[string](p, attempt)
	fromWorker := eval[string](p, `import("./lib/engine.js").then((engine) => engine.call("", {}))`)
	if fromPage != "blocked" || fromWorker != "blocked" || reached.Load() > 0 {
		t.Errorf("the page's request was %s, and the worker's %s", fromPage, fromWorker)
	}
	p.expected = "Content Security Policy"
}

func TestMarkupStaysText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	p := visit(t, "")
	p.set("#names", markup)
	p.shows(".row .badge", "Refused by the broker")
	p.sees(".message", markup)
	p.upload(saved(t, t.TempDir(), markup+".txt", "a/b"))
	p.sees(".place", markup)
	p.press("JSON")
	p.sees(".json", markup)
	p.set("#setting-config", markup+": 1")
	p.sees("#answer .cause", "<img")
	p.shows("main img")
}

func TestShareLinkCarriesInputOnlyWhenAsked(t *testing.T) {
	p := visit(t, "")
	p.set("#names", "a_b\né😀")
	p.set("#application-id", "counter")
	p.set("#setting-existing", "a.b")
	p.set("#setting-convention", "recommended")
	p.upload(saved(t, t.TempDir(), "more.txt", "c/d"))
	p.sees("#answer", "more.txt")
	shared := p.followShareLink()
	shared.sees("#answer", "more.txt")
	shared.shows("#answer", p.texts("#answer")...)
	if got := eval[string](p, "location.href"); got != p.url {
		t.Errorf("the address became %s", got)
	}

	link := p.copied("Share link")
	shared.set("#names", "kept")
	eval[string](shared, script(`location.hash = %s`, link[len(p.url):len(link)-20]))
	shared.sees("#alerts", "damaged")
	shared.holds("kept")
}

func TestEngineFailureLosesNothing(t *testing.T) {
	built := plainSite(t)
	broken := maps.Clone(built)
	broken[smallEngine] = []byte("no WebAssembly")
	var mended atomic.Bool
	released := make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	p := visitSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, smallEngine) {
			<-released
		}
		if mended.Load() {
			built.ServeHTTP(w, r)
		} else {
			broken.ServeHTTP(w, r)
		}
	}), "")
	p.do(chromedp.SendKeys(chromedp.CSS("#names"), "orders"))
	p.sees("#answer", "waits for the engine")
	p.look("validate-loading")
	release()
	p.sees("#answer", "The engine failed")
	p.look("validate-failure")
	p.holds("orders")
	mended.Store(true)
	p.press("Try again")
	p.shows(".row .badge", "Fine")
}

func TestHostMayUnpackTheEngine(t *testing.T) {
	built := plainSite(t)
	p := visitSite(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".gz") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		built.ServeHTTP(w, r)
	}), "")
	p.set("#names", "orders")
	p.shows(".row .badge", "Fine")
}
