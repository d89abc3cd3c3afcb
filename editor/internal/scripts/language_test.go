package scripts

import (
	"image/color"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/atelier/atelier/editor/internal/sessiontest"
)

func TestTypeScriptIsColoured(t *testing.T) {
	const text = "const a: Api = f(1 / 2, /[/\"]/g, `x${b.if}y`) /* one\ntwo */ 'open\nlet @ z // end"
	kinds := map[color.NRGBA]string{keywordInk: "keyword", typeInk: "type", callInk: "call", stringInk: "string", numberInk: "number", commentInk: "comment"}
	var got []string
	for _, span := range highlight(text, len(text)) {
		got = append(got, kinds[span.Color]+":"+text[span.From:span.To])
	}
	sessiontest.Expect(t, "the spans", got, "[keyword:const type:Api call:f number:1 number:2 string:/[/\"]/g string:`x${ string:}y` comment:/* one\ntwo */ string:'open keyword:let comment:// end]")
}

func TestAnyTextIsColouredInOrder(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"/", "*", "`", "${", "}", "'", "\\", "\n", "1", "a", "é", "\x00", "#", ".", "=", " ", "api."})
	rapid.Check(t, func(t *rapid.T) {
		text, end := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), ""), 0
		for _, span := range highlight(text, len(text)) {
			if span.From < end || span.To > len(text) {
				t.Fatalf("%v follows %d", span, end)
			}
			end = span.To
		}
		complete(text, len(text), true)
	})
}

func TestCompletionFitsItsPlace(t *testing.T) {
	const head = "export const props = { worth: 1, word: \"\" }\nfunction f(api) { api.state.total = 1 }\n"
	for typed, want := range map[string]string{
		"api.setP": "[setPosition]", "api.props.wor": "[word worth]", "api.state.": "[total]", "export function onT": "[onTouch onTimer onTimelineEnd]",
		"cla": "[clamp]", "c": "[]", "// api.": "[]", `"api.`: "[]", "other.": "[]",
	} {
		options, _ := complete(head+typed, len(head+typed), false)
		names := []string{}
		for _, option := range options {
			names = append(names, option.Name)
		}
		sessiontest.Expect(t, typed, names, want)
	}
	if text := "api.after(f(1), "; !strings.HasPrefix(helpAt(text, len(text)), "after(seconds: number") {
		t.Errorf("the help is %q", helpAt(text, len(text)))
	}
}
