// Package chooser asks for a file's path. Unlike Fyne's dialogs, it takes a typed path and never creates or empties a file.
package chooser

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/ui"
)

// Request describes what to ask for.
type Request struct {
	Title, Folder string
	// Suffixes limits the files listed. When saving, the first is added to a name that lacks it.
	Suffixes []string
	// Name is the name to offer for a new file; empty asks for a file that exists.
	Name   string
	Chosen func(path string)
}

type chooser struct {
	Request
	window              fyne.Window
	list                *ui.List
	name                *ui.Entry
	location, complaint *ui.Label
	close               func()
}

// Show opens the chooser over the window.
func Show(window fyne.Window, request Request) {
	c := &chooser{
		Request: request, window: window, list: ui.NewList(), name: ui.NewEntry("A name, or a whole path"),
		location: ui.NewLabel("", look.Text), complaint: ui.NewLabel("", look.Bad),
	}
	verb := "Open"
	if c.saving() {
		verb = "Save"
	}
	up := ui.NewToolButton(look.Icon("up"), "Parent folder", func() { c.enter(filepath.Dir(c.Folder)) })
	home := ui.NewToolButton(look.Icon("home"), "Home folder", func() { c.enter(c.resolve("~")) })
	create := ui.NewToolButton(look.Icon("add"), "New folder", c.askNewFolder)
	ui.SetVisible(create, c.saving())
	top := container.NewBorder(nil, ui.Gap(0, 2), ui.Line(1, up, home), create, c.location)
	foot := ui.Column(4, ui.Gap(0, 4), container.NewBorder(nil, nil, ui.Caption("File  "), nil, c.name), c.complaint)
	c.close = ui.ShowDialog(window, ui.Dialog{
		Title:   request.Title,
		Size:    fyne.NewSize(640, 500),
		Content: ui.Frame(top, ui.Card(look.Well, look.Line, ui.Inset(4, 4, c.list.Scroll)), foot),
		Actions: []ui.Action{ui.Cancel, {Title: verb, Primary: true, Stay: true, Run: c.submit}},
	})
	c.enter(request.Folder)
	c.name.SetText(request.Name)
	c.name.Edit(window.Canvas())
}

func (c *chooser) saving() bool { return c.Name != "" }

// enter lists a folder off the UI thread, as it may be on a slow disk.
func (c *chooser) enter(folder string) {
	c.Folder = folder
	c.location.Set(folder, look.Text)
	c.complaint.Set("", look.Bad)
	c.list.SetItems(nil)
	go func() {
		items, err := c.read(folder)
		fyne.Do(func() {
			if folder != c.Folder {
				return
			}
			c.list.SetItems(items)
			if err != nil {
				c.complaint.Set(err.Error(), look.Bad)
			}
		})
	}()
}

func (c *chooser) read(folder string) ([]ui.Item, error) {
	entries, err := os.ReadDir(folder)
	var folders, files []ui.Item
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		switch {
		case err != nil || strings.HasPrefix(name, "."):
		case info.IsDir():
			folders = append(folders, ui.Item{Icon: look.Tint(look.Icon("folder"), look.Accent), Title: name, Tapped: func() { c.enter(path) }})
		case c.wanted(name):
			files = append(files, ui.Item{
				Icon: look.Icon("file"), Title: name, Detail: info.ModTime().Format("2 Jan 2006 15:04"),
				Tapped: func() { c.name.SetText(name) }, DoubleTapped: c.submit,
			})
		}
	}
	return append(folders, files...), err
}

func (c *chooser) wanted(name string) bool {
	return len(c.Suffixes) == 0 || slices.ContainsFunc(c.Suffixes, func(suffix string) bool {
		return strings.HasSuffix(strings.ToLower(name), suffix)
	})
}

func (c *chooser) resolve(typed string) string {
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(typed, "~/")) {
		return filepath.Join(home, typed[1:])
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(c.Folder, typed)
}

func (c *chooser) submit() {
	if err := c.choose(strings.TrimSpace(c.name.Text)); err != nil {
		c.complaint.Set(err.Error(), look.Bad)
		c.name.Edit(c.window.Canvas())
	}
}

func (c *chooser) choose(typed string) error {
	if typed == "" {
		return errors.New("pick a file, or type its name")
	}
	path := c.resolve(typed)
	info, err := os.Stat(path)
	// A name with no suffix to add is a folder to write into, which may exist already.
	wantsFolder := c.saving() && len(c.Suffixes) == 0
	if err == nil && info.IsDir() && !wantsFolder {
		c.enter(path)
		c.name.SetText(c.Name)
		c.name.Edit(c.window.Canvas())
		return nil
	}
	switch {
	case c.saving():
		return c.chooseNew(c.withSuffix(path))
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no file %s", path)
	case err == nil:
		c.finish(path)
	}
	return err
}

func (c *chooser) withSuffix(path string) string {
	if c.wanted(path) {
		return path
	}
	return strings.TrimSuffix(path, filepath.Ext(c.Suffixes[0])) + c.Suffixes[0]
}

func (c *chooser) chooseNew(path string) error {
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	if _, err := os.Lstat(path); err != nil {
		c.finish(path)
		return nil //nolint:nilerr // Nothing is in the way; writing reports any other trouble.
	}
	ui.Confirm(c.window, "Replace "+filepath.Base(path)+"?", path+" exists already.", "Replace", func() { c.finish(path) })
	return nil
}

func (c *chooser) finish(path string) {
	c.close()
	c.Chosen(path)
}

func (c *chooser) askNewFolder() {
	ui.AskText(c.window, "New folder", "Name", "", "Create", func(name string) error {
		if err := os.MkdirAll(c.resolve(name), 0o777); err != nil {
			return err
		}
		c.enter(c.resolve(name))
		return nil
	})
}
