package main

import (
	"bytes"
	"cmp"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// site is the content of each file, by its path.
type site map[string][]byte

// write replaces an earlier site, but no other page.
func (s site) write(folder string) error {
	if index, err := os.ReadFile(filepath.Join(folder, "index.html")); err == nil && !bytes.Contains(index, []byte(`name="generator" content="topicvet"`)) {
		return fmt.Errorf("%s holds another index.html: give -o a folder of its own", folder)
	}
	for name, content := range s {
		path := filepath.Join(folder, filepath.FromSlash(name))
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil {
			err = os.WriteFile(path, content, 0o644)
		}
		if err != nil {
			return fmt.Errorf("cannot write the site: %w", err)
		}
	}
	return nil
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	content, found := s[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func (s site) serve(port uint16) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return fmt.Errorf("%w\nChoose another port with --port", err)
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	fmt.Fprintln(os.Stderr, "Serving the page. Stop with Ctrl-C.")
	return (&http.Server{Handler: s, ReadHeaderTimeout: time.Minute}).Serve(listener)
}
