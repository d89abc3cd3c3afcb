package scripts

import (
	"image/color"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/atelier/atelier/internal/widgets/codeedit"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/scripting/api"
)

var (
	keywordInk, typeInk, callInk     = theme.Violet, theme.Warn, theme.Cool
	stringInk, numberInk, commentInk = theme.Good, theme.Accent, theme.Faint
)

// words gives the colours of the names that mean something to TypeScript but not to JavaScript's lexer.
var words = map[string]color.NRGBA{
	"let": keywordInk, "of": keywordInk, "as": keywordInk, "from": keywordInk, "type": keywordInk, "interface": keywordInk, "readonly": keywordInk,
	"satisfies": keywordInk, "keyof": keywordInk, "static": keywordInk, "declare": keywordInk, "undefined": numberInk,
	"string": typeInk, "number": typeInk, "boolean": typeInk, "any": typeInk, "unknown": typeInk, "never": typeInk,
}

// mostErrors ends the colouring of what is not code. The lexer reads the text from its start for each error.
const mostErrors = 64

// highlight colours TypeScript as far as an offset, with the lexer that the checker uses.
func highlight(text string, upTo int) (spans []codeedit.Span) {
	input := parse.NewInputString(text)
	lexer, previous := js.NewLexer(input), js.SemicolonToken
	for errors := 0; input.Offset() < min(upTo, len(text)) && errors < mostErrors; {
		from := input.Offset()
		token, _ := lexer.Next()
		if (token == js.DivToken || token == js.DivEqToken) && !endsValue(previous) {
			token, _ = lexer.RegExp()
		}
		to := min(input.Offset(), len(text))
		if token == js.ErrorToken {
			errors++
			input.Skip()
		}
		ink := inkOfToken(token, previous, text[from:to], text[to:])
		if ink != theme.Text {
			spans = append(spans, codeedit.Span{From: from, To: to, Color: ink})
		}
		if ink != commentInk && token != js.WhitespaceToken && token != js.LineTerminatorToken {
			previous = token
		}
	}
	return spans
}

// endsValue reports whether a slash after a token divides.
func endsValue(token js.TokenType) bool {
	return js.IsIdentifier(token) || js.IsNumeric(token) || slices.Contains([]js.TokenType{
		js.CloseParenToken, js.CloseBracketToken, js.StringToken, js.TemplateToken, js.TemplateEndToken, js.ThisToken, js.IncrToken, js.DecrToken, js.NotToken,
	}, token)
}

func inkOfToken(token, previous js.TokenType, text, rest string) color.NRGBA {
	member := previous == js.DotToken || previous == js.OptChainToken
	switch ink, special := words[text]; {
	case text == "" || token == js.WhitespaceToken:
	case strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*"):
		return commentInk
	case strings.IndexByte("\"'`", text[0]) >= 0 || token == js.RegExpToken || token == js.TemplateMiddleToken || token == js.TemplateEndToken:
		return stringInk
	case js.IsNumeric(token) || token == js.TrueToken || token == js.FalseToken || token == js.NullToken:
		return numberInk
	case !js.IsIdentifierName(token):
	case js.IsReservedWord(token) && !member:
		return keywordInk
	case strings.HasPrefix(rest, "("):
		return callInk
	case member || strings.HasPrefix(rest, ":"):
	case special:
		return ink
	case 'A' <= text[0] && text[0] <= 'Z':
		return typeInk
	}
	return theme.Text
}

// inProse reports whether the cursor is in a comment or a string.
func inProse(text string, cursor int) bool {
	spans := highlight(text, cursor)
	if len(spans) == 0 {
		return false
	}
	last := spans[len(spans)-1]
	return last.To >= cursor && (last.Color == commentInk || last.Color == stringInk)
}

var (
	lastWord   = regexp.MustCompile(`(?:\bapi\.(props|state|shared)\.|(\.))?([\w$]*)$`)
	propsBlock = regexp.MustCompile(`(?s)\bconst props\b[^=]*= *\{(?:[^\n]*\}|.*?\n\})`)
	propName   = regexp.MustCompile(`([\w$]+):`)
	longWord   = regexp.MustCompile(`([A-Za-z_$][\w$]{2,})`)
)

// shortestUnasked is how much of a plain word must be typed before the library is offered for it.
const shortestUnasked = 3

func lineBefore(text string, cursor int) string {
	const enough = 200
	return text[max(strings.LastIndexByte(text[:cursor], '\n')+1, cursor-enough):cursor]
}

// complete offers the API, the keys that the script uses in its props and state, and when asked any word of the text.
func complete(text string, cursor int, asked bool) (options []codeedit.Completion, typed int) {
	before := lineBefore(text, cursor)
	match := lastWord.FindStringSubmatch(before)
	holder, isMember, word := match[1], match[2] != "", match[3]
	entries, _ := api.Complete(before)
	isHook := strings.HasSuffix(before, "export function "+word)
	switch {
	case holder == "props":
		options = wordsIn(propsBlock.FindString(text), propName, word)
	case holder != "":
		options = wordsIn(text[:cursor-len(word)]+" "+text[cursor:], regexp.MustCompile(`api\.`+holder+`\.([\w$]+)`), word)
	case asked && len(entries) == 0:
		options = wordsIn(text[:cursor-len(word)]+" "+text[cursor:], longWord, word)
	case asked || isMember || isHook || len(word) >= shortestUnasked:
		for _, entry := range entries {
			options = append(options, completion(entry, isHook, isMember))
		}
	}
	if len(options) > 0 && inProse(text, cursor) {
		return nil, 0
	}
	return options, len(word)
}

func completion(entry api.Entry, isHook, isMember bool) codeedit.Completion {
	option := codeedit.Completion{Name: entry.Name, Detail: strings.TrimSuffix(strings.TrimPrefix(entry.Signature(), entry.Name), ": void"), Help: plain(entry.Doc)}
	switch {
	case isHook:
		option.Before, option.After = entry.Name+option.Detail+" {\n  ", "\n}"
	case strings.HasPrefix(entry.Type, "()"):
		option.Before = entry.Name + "()"
	case entry.IsFunction():
		option.Before, option.After = entry.Name+"(", ")"
	}
	if !isHook && !isMember {
		option.Help += ` Import it from "atelier".`
	}
	return option
}

func plain(markdown string) string { return strings.ReplaceAll(markdown, "`", "") }

// wordsIn offers what a pattern's first group finds, if that begins with what has been typed.
func wordsIn(text string, pattern *regexp.Regexp, typed string) (options []codeedit.Completion) {
	var names []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		if strings.HasPrefix(match[1], typed) {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		options = append(options, codeedit.Completion{Name: name})
	}
	return options
}

var firstWord = regexp.MustCompile(`^[\w$]*`)

// helpAt explains the name of the API that the cursor is on, or in whose arguments it is.
func helpAt(text string, cursor int) string {
	before := lineBefore(text, cursor) + firstWord.FindString(text[cursor:])
	if help := helpBefore(before); help != "" {
		return help
	}
	for at, depth := len(before)-1, 0; at >= 0; at-- {
		switch {
		case before[at] == ')':
			depth++
		case before[at] == '(' && depth > 0:
			depth--
		case before[at] == '(':
			return helpBefore(before[:at])
		}
	}
	return ""
}

func helpBefore(text string) string {
	entries, typed := api.Complete(text)
	for _, entry := range entries {
		if entry.Name == text[len(text)-typed:] {
			return strings.TrimSuffix(entry.Signature(), ": void") + "  ·  " + plain(entry.Doc)
		}
	}
	return ""
}
