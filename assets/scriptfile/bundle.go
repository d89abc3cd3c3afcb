package scriptfile

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// Library is the name by which scripts import what Atelier provides.
const Library = "atelier"

// namespace keeps esbuild from looking at the real file system.
const namespace = "world"

// Bundle is a script and its imports as one JavaScript module.
type Bundle struct {
	Code string
	// Map is the source map. FileOf turns the name of one of its sources into a path.
	Map []byte
}

// FileOf returns the path of a source that a Bundle's map names.
func FileOf(source string) string { return strings.TrimPrefix(source, namespace+":") }

// Bundle joins the files, with library as the text of the module that Library names.
func (s *Source) Bundle(library string) (*Bundle, diag.Problems) {
	if _, err := s.text(s.Path); err != nil {
		return nil, diag.Problems{{File: s.Path, Message: "the script cannot be read: " + err.Error()}}
	}
	result := build(s.Path, library, s.text)
	var problems diag.Problems
	for _, message := range result.Errors {
		problems = append(problems, s.problem(message, false))
	}
	for _, message := range result.Warnings {
		problems = append(problems, s.problem(message, true))
	}
	if len(result.Errors) > 0 {
		return nil, problems
	}
	bundle := &Bundle{}
	for _, file := range result.OutputFiles {
		if strings.HasSuffix(file.Path, ".map") {
			bundle.Map = file.Contents
		} else {
			bundle.Code = string(file.Contents)
		}
	}
	return bundle, problems
}

func (s *Source) problem(message esbuild.Message, warning bool) diag.Problem {
	problem := diag.Problem{File: s.Path, Message: strings.ReplaceAll(message.Text, `"`+namespace+":", `"`), Warning: warning}
	if at := message.Location; at != nil {
		problem.File, problem.Line = FileOf(at.File), at.Line
		problem.Column = 1 + utf8.RuneCountInString(at.LineText[:min(at.Column, len(at.LineText))])
		if at.Suggestion != "" {
			problem.Suggestion = fmt.Sprintf("try %q", at.Suggestion)
		}
	}
	return problem
}

// build bundles an entry. With no library it only visits the files, those imported for their types too.
func build(entry, library string, read func(file string) (string, error)) esbuild.BuildResult {
	options := esbuild.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Outfile: "/bundle.js", AbsWorkingDir: "/",
		Format: esbuild.FormatESModule, Platform: esbuild.PlatformNeutral, Target: esbuild.ES2023,
		Sourcemap: esbuild.SourceMapExternal, SourcesContent: esbuild.SourcesContentExclude,
		LegalComments: esbuild.LegalCommentsNone, LogLevel: esbuild.LogLevelSilent, TsconfigRaw: "{}",
	}
	if library == "" {
		options.Sourcemap, options.TsconfigRaw = esbuild.SourceMapNone, `{"compilerOptions": {"verbatimModuleSyntax": true}}`
	}
	options.Plugins = []esbuild.Plugin{{Name: namespace, Setup: func(plugin esbuild.PluginBuild) {
		plugin.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, func(wanted esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			file, err := entry, error(nil)
			if wanted.Kind != esbuild.ResolveEntryPoint {
				file, err = resolve(wanted, read)
			}
			if err != nil {
				return esbuild.OnResolveResult{Errors: []esbuild.Message{{Text: err.Error()}}}, nil
			}
			return esbuild.OnResolveResult{Path: file, Namespace: namespace}, nil
		})
		plugin.OnLoad(esbuild.OnLoadOptions{Filter: ".*"}, func(wanted esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			if wanted.Path == Library && entry != Library {
				return esbuild.OnLoadResult{Contents: &library, Loader: esbuild.LoaderJS}, nil
			}
			text, err := read(wanted.Path)
			if strings.HasSuffix(strings.ToLower(wanted.Path), "ts") {
				return esbuild.OnLoadResult{Contents: &text, Loader: esbuild.LoaderTS}, err
			}
			return esbuild.OnLoadResult{Contents: &text, Loader: esbuild.LoaderJS}, err
		})
	}}}
	return esbuild.Build(options)
}

// resolve finds the file that an import names, as TypeScript does for a bundler.
func resolve(wanted esbuild.OnResolveArgs, read func(string) (string, error)) (string, error) {
	name := path.Join(path.Dir(wanted.Importer), wanted.Path)
	switch {
	case wanted.Kind != esbuild.ResolveJSImportStatement:
		return "", fmt.Errorf("a script cannot load %q while it runs: write an import statement at the top", wanted.Path)
	case wanted.Path == Library:
		return Library, nil
	case !strings.HasPrefix(wanted.Path, "./") && !strings.HasPrefix(wanted.Path, "../"):
		return "", fmt.Errorf(`%q cannot be imported: a script imports %q, or a file of its world by a path that begins with "./" or "../"`, wanted.Path, Library)
	case !fs.ValidPath(name):
		return "", fmt.Errorf("%q is outside the world's folder: copy the file there", wanted.Path)
	}
	var first error
	for _, candidate := range candidates(name) {
		_, err := read(candidate)
		if err == nil {
			return candidate, nil
		}
		if first == nil {
			first = fmt.Errorf("%s cannot be imported: %w", candidate, err)
		}
	}
	return "", first
}

func candidates(name string) (names []string) {
	if stem, compiled := strings.CutSuffix(name, "js"); Is(name) && compiled {
		return []string{name, stem + "ts"}
	} else if Is(name) {
		return []string{name}
	}
	for _, extension := range world.ScriptRef.Extensions() {
		names = append(names, name+extension)
	}
	return append(names, path.Join(name, "index.ts"), path.Join(name, "index.js"))
}
