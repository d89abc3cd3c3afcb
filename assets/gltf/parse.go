package gltf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/atelier/atelier/internal/diag"
)

// lenient accepts what exporters write and the format forbids: repeated keys, stray bytes, 3.0 for 3.
var lenient = json.JoinOptions(
	jsontext.AllowDuplicateNames(true),
	jsontext.AllowInvalidUTF8(true),
	json.WithUnmarshalers(json.UnmarshalFromFunc(readWholeNumber)),
)

func readWholeNumber(decoder *jsontext.Decoder, into *int) error {
	var number float64
	if err := json.UnmarshalDecode(decoder, &number); err != nil {
		return err
	}
	if number != math.Trunc(number) || number < 0 || number > math.MaxInt32 {
		return fmt.Errorf("%v is not a whole number from 0 to %d", number, math.MaxInt32)
	}
	*into = int(number)
	return nil
}

func parse(text []byte) (*document, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, errors.New("not a glTF or GLB file")
	}
	if err := checkSize(text); err != nil {
		return nil, located(text, err)
	}
	var doc document
	if err := json.Unmarshal(text, &doc, lenient); err != nil {
		// glTF 1.0 has other shapes throughout, and its version is the useful thing to say.
		var header struct {
			Asset asset `json:"asset"`
		}
		if json.Unmarshal(text, &header, lenient) != nil || header.Asset.check() == nil {
			return nil, located(text, err)
		}
		return nil, header.Asset.check()
	}
	return &doc, doc.Asset.check()
}

func (a asset) check() error {
	switch major, _, _ := strings.Cut(a.Version, "."); major {
	case "2":
		return nil
	case "":
		return errors.New("not a glTF file: it has no asset.version")
	}
	return fault("asset.version", "this is glTF %s; export the model as glTF 2.0", a.Version)
}

// checkSize bounds what decoding will allocate, since "{}," becomes a struct a hundred times its size.
func checkSize(text []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), lenient)
	for tokens := 0; tokens <= maxTokens; tokens++ {
		if _, err := decoder.ReadToken(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if decoder.StackDepth() > maxNesting {
			return fmt.Errorf("the JSON nests deeper than the limit of %d levels", maxNesting)
		}
	}
	return fmt.Errorf("the JSON holds more than the limit of %d values", maxTokens)
}

func located(text []byte, err error) error {
	var problem diag.Problem
	var offset int64
	var pointer jsontext.Pointer
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, pointer, problem.Message = syntax.ByteOffset, syntax.JSONPointer, "invalid JSON: "+syntax.Err.Error()
	} else if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		offset, pointer, problem.Message = meaning.ByteOffset, meaning.JSONPointer, "this value has the wrong type"
		if meaning.Err != nil {
			problem.Message = meaning.Err.Error()
		}
	} else {
		return err
	}
	before := text[:min(int(offset), len(text))]
	problem.Line = bytes.Count(before, []byte("\n")) + 1
	problem.Column = len(before) - bytes.LastIndexByte(before, '\n')
	for token := range pointer.Tokens() {
		problem.Path = diag.Join(problem.Path, token)
	}
	return problem
}
