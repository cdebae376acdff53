//go:build browser

package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// pasteOverAll pastes from the real clipboard, after Select All.
func (p *page) pasteOverAll(text string) {
	p.t.Helper()
	p.setClipboard(text)
	p.click("#names")
	p.pressKeys("Control+a", "Control+v")
	p.holds(text)
}

func (p *page) expect(what string, got, want any) {
	p.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		p.t.Errorf("%s (-want +got):\n%.2000s", what, diff)
	}
}

// marksLieOnSlashes asks the browser which character of the text area is under each mark in view.
func (p *page) marksLieOnSlashes() {
	p.t.Helper()
	const under = `[...new Set([...document.querySelectorAll(".editor mark")].flatMap((mark) => {
		const area = document.querySelector("#names"), box = mark.getBoundingClientRect(), x = box.left + 1;
		return [box.top + 1, box.bottom - 1]
			.filter((y) => document.elementFromPoint(x, y) === area && y < area.getBoundingClientRect().top + area.clientHeight)
			.map((y) => area.value[document.caretPositionFromPoint(x, y).offset]);
	}))].join("")`
	p.waitFor(under)
	p.expect("the text under the marks", eval[string](p, under), "/")
}

func TestSelectAllTakesTheWholeText(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.pasteOverAll(manyNames(2000))
		p.sees("#answer h3", "in 2,000 topics")
		p.shows(".editor-foot .hint", "2,000 lines")
		p.look("editor-long")
		p.setClipboard("something else")
		p.pressKeys("Control+a", "Control+c")
		p.expect("the copy", p.clipboard(), manyNames(2000))
		p.pasteOverAll("a.b\nc.d\ne.f")
		p.shows(".row-name .name", "a.b", "c.d", "e.f")
		p.pressKeys("Control+z")
		p.holds(manyNames(2000))
		p.setClipboard("something else")
		p.pressKeys("Control+a", "Control+x")
		p.holds("")
		p.expect("the cut", p.clipboard(), manyNames(2000))
		p.pressKeys("Control+z", "Control+a")
		p.typeText("xy")
		p.holds("xy")
	})
}

func TestLargeInputIsOneText(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.pasteOverAll(manyNames(10_000))
		p.sees("#answer h3", "100 errors and 1 note in 10,000 topics")
		if count := eval[int](p, `document.querySelectorAll("*").length`); count > 5000 {
			p.t.Errorf("the page has %d elements", count)
		}
		p.sees(".editor [data-line='10000'] mark", "/")
		p.marksLieOnSlashes()
		p.press("Next names")
		p.press("line 5100")
		p.sees(".editor [data-line='5100'] mark", "/")
		p.marksLieOnSlashes()
		p.typeText(".")
		p.sees("#answer h3", "99 errors and 1 note in 10,000 topics")
		p.shows(".editor mark")
		p.pressKeys("Control+z")
		p.sees("#answer h3", "100 errors")
	})
}

func TestMarksFollowTabsEmojiAndLongLines(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		odd := "# 😀 日本語 " + strings.Repeat("wide 語 ", 30) + "\n\t" + strings.Repeat("a", 200) + "/b\nc/d\n"
		p.pasteOverAll(odd)
		p.marksLieOnSlashes()
		p.look("editor-wrapped")
		p.pasteOverAll(strings.Repeat("# a comment\n", 500) + odd)
		p.press("line 502")
		p.sees(".editor [data-line='502'] mark", "/")
		p.marksLieOnSlashes()
		p.waitFor(`document.querySelector("#names").scrollLeft > 0`)
		p.look("editor-scrolled")
	})
}

func TestTextTooLargeToEditIsStillChecked(t *testing.T) {
	p := visit(t, "")
	text := strings.Repeat("\n", 250_000) + "a/b\n"
	p.upload(saved(t, t.TempDir(), "all.txt", text))
	p.press("Apply a.b")
	p.waitFor(`!document.querySelector("[data-rule=illegal-character]")`)
	p.waitFor(`document.querySelector("#names:read-only").placeholder.includes("too large to edit")`)
	p.expect("the download", p.downloaded("Download input", "all.txt"), strings.Replace(text, "/", ".", 1))
	p.press("Typed")
	p.click("#names")
	p.typeText("c")
	p.holds("c")
}

func TestComposedTextIsOneStep(t *testing.T) {
	p := visit(t, "")
	p.click("#names")
	p.typeText("a.")
	for _, text := range []string{"n", "に", "にほ"} {
		p.send("Input.imeSetComposition", object{"text": text, "selectionStart": 1, "selectionEnd": 1})
		p.settle()
	}
	p.send("Input.insertText", object{"text": "日本"})
	p.holds("a.日本")
	p.sees(".editor mark", "日本")
	p.pressKeys("Control+z")
	p.holds("a.")
}

func TestUploadsWithOneNameAreBothKept(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		file := func(topic string) string {
			return saved(t, t.TempDir(), "application.yml",
				fmt.Sprintf("spring:\n  kafka:\n    template:\n      default-topic: %s\n", topic))
		}
		p.upload(file("first.v1"), file("second.v1"))
		p.sees(".files", "upload-2/")
		p.upload(file("third.v1"))
		p.sees("#answer h3", "3 topics")
		p.shows(".file > [aria-pressed]", "Typed", "application.yml", "upload-2/application.yml", "upload-3/application.yml")
		p.shows(".row-name .name", "first.v1", "second.v1", "third.v1")
		p.look("editor-same-name")
	})
}

func TestCorrectedFileKeepsItsEncodingAndLineEnds(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		for name, content := range map[string]string{
			"windows.txt": "\xef\xbb\xbfok\r\na/b\r\n",
			"mixed.txt":   "ok\r\na/b\nfine\r\n",
			"wide.txt":    "\xff\xfea\x00/\x00b\x00\r\x00\n\x00",
			"latin.txt":   "# caf\xe9\na/b",
		} {
			p.upload(saved(t, t.TempDir(), name, content))
			p.press("Apply a.b")
			p.waitFor(`!document.querySelector("[data-rule=illegal-character]")`)
			p.expect(name, p.downloaded("Download input", name), strings.Replace(content, "/", ".", 1))
			p.press("Remove " + name)
		}
		p.upload(saved(t, t.TempDir(), "grown.txt", "\xef\xbb\xbfa\r\nb"))
		p.holds("a\nb")
		p.click("#names")
		p.typeText("\nc")
		p.expect("the download", p.downloaded("Download input", "grown.txt"), "\xef\xbb\xbfa\r\nb\r\nc")
		p.expect("the copy", p.copied("Copy input"), "a\r\nb\r\nc")
	})
}
