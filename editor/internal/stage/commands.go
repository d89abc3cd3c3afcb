package stage

import (
	"slices"

	"github.com/atelier/atelier/editor/internal/look"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/editor/internal/ui"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const (
	toolMenu   = session.EditMenu + "/Tool"
	cameraMenu = session.ViewMenu + "/Camera"
)

// registerTool adds the command that takes up whichever of some tools was used last, and is ticked for any of them.
func (st *stage) registerTool(id, title, keys string, tools ...viewport.Tool) {
	inHand := func() bool { return slices.Contains(tools, st.view.Settings().Tool) }
	last := tools[0]
	st.followers = append(st.followers, func(s viewport.Settings) {
		if inHand() {
			last = s.Tool
		}
	})
	st.Register(session.Command{
		ID: "tool." + id, Title: title, Menu: toolMenu, Group: "tools", Keys: keys, Icon: look.Icon(id), Enabled: st.editing, Checked: inHand,
		Run: func() { st.set(func(s *viewport.Settings) { s.Tool = last }) },
	})
}

func (st *stage) registerSwitch(c session.Command, field func(*viewport.Settings) *bool) {
	c.Enabled = st.editing
	c.Checked = func() bool { return *field(new(st.view.Settings())) }
	c.Run = func() { st.set(func(s *viewport.Settings) { *field(s) = !*field(s) }) }
	st.Register(c)
}

func (st *stage) registerTools() {
	st.registerTool("select", "Select tool", "Q", viewport.Select)
	st.registerTool("move", "Move tool", "W", viewport.Move)
	st.registerTool("rotate", "Rotate tool", "E", viewport.Rotate)
	st.registerTool("scale", "Scale tool", "R", viewport.Scale)
	st.registerTool("terrain", "Terrain brush", "H", terrainTools...)
	st.registerTool("foliage", "Foliage brush", "B", foliageTools...)
	st.registerSwitch(session.Command{ID: "tool.local", Title: "Use the object's own axes", Menu: toolMenu, Group: "options", Keys: "L", Icon: look.Icon("local")},
		func(s *viewport.Settings) *bool { return &s.Local })
	st.registerSwitch(session.Command{ID: "tool.snap", Title: "Snap to steps", Menu: toolMenu, Group: "options", Keys: "X", Icon: look.Icon("snap")},
		func(s *viewport.Settings) *bool { return &s.Snap })
}

func (st *stage) registerView() {
	camera := func(id, title, group, keys, icon string, run func()) {
		st.Register(session.Command{ID: "view." + id, Title: title, Menu: cameraMenu, Group: group, Keys: keys, Icon: look.Icon(icon), Enabled: st.editing, Run: run})
	}
	camera("focus", "Focus on the selection", "frame", "F", "focus", st.view.FrameSelection)
	camera("all", "Frame the whole place", "frame", "Home", "home", st.view.FrameAll)
	for _, view := range []struct {
		side       viewport.Side
		name, keys string
	}{
		{viewport.Front, "Front", "1"}, {viewport.Back, "Back", "Shift+1"}, {viewport.Right, "Right", "3"},
		{viewport.Left, "Left", "Shift+3"}, {viewport.Top, "Top", "7"}, {viewport.Bottom, "Bottom", "Shift+7"},
	} {
		camera("from"+view.name, view.name+" view", "sides", view.keys, "blank", func() { st.view.LookFrom(view.side) })
	}
	st.Register(session.Command{
		ID: "view.orthographic", Title: "Orthographic", Menu: cameraMenu, Group: "lens", Keys: "5", Enabled: st.editing,
		Checked: func() bool { return st.view.Camera().Orthographic },
		Run: func() {
			flipped := st.view.Camera()
			flipped.Orthographic = !flipped.Orthographic
			st.view.SetCamera(flipped)
		},
	})
	show := func(id, title, keys, icon string, field func(*viewport.Settings) *bool) {
		st.registerSwitch(session.Command{ID: "view." + id, Title: title, Menu: session.ViewMenu, Group: "guides", Keys: keys, Icon: look.Icon(icon)}, field)
	}
	show("grid", "Grid", "G", "grid", func(s *viewport.Settings) *bool { return &s.Grid })
	show("guides", "Icons and links", "I", "light", func(s *viewport.Settings) *bool { return &s.Guides })
	show("colliders", "Colliders", "C", "collider", func(s *viewport.Settings) *bool { return &s.Colliders })
}

func (st *stage) registerPlacing() {
	st.Register(session.Command{
		ID: "object.drop", Title: "Drop to floor", Menu: session.ObjectMenu, Group: "place", Keys: "End", Icon: look.Icon("drop"),
		Enabled: func() bool { return st.editing() && st.HasSelection() },
		Run: func() {
			if err := st.view.DropToFloor(); err != nil {
				st.Refuse("Cannot drop to the floor", err)
			}
		},
	}, session.Command{
		ID: "play.here", Title: "Play from here", Menu: session.PlayMenu, Keys: "Shift+F5", Icon: look.Icon("play"), Enabled: st.editing,
		Run: func() {
			if err := st.Engine.StartPlay(engine.PlayOptions{Place: st.State().Place, Spawn: new(st.here())}); err != nil {
				st.Fail("Cannot play", err)
			}
		},
	}, session.Command{
		ID: "play.spawnHere", Title: "Put the spawn here", Menu: session.PlayMenu, Icon: look.Icon("spawn"), Enabled: st.editing,
		Run: func() {
			spawn := st.here()
			st.Apply(edit.New("Move the spawn", edit.UpdatePlace(st.State().Place, func(p *world.Place) { p.Spawn = spawn })))
		},
	})
}

func (st *stage) mountToolbar() {
	camera := ui.NewToolButton(look.Icon("camera"), "Camera", nil)
	camera.OnTapped = func() { ui.DropMenu(camera, st.MenuItems(cameraMenu)...) }
	st.OnChange(func(session.Change) { camera.SetEnabled(st.editing()) })
	st.AddTools(st.Button("tool.select"), st.Button("tool.move"), st.Button("tool.rotate"), st.Button("tool.scale"), st.Button("tool.terrain"), st.Button("tool.foliage"))
	st.AddTools(st.Button("tool.local"), st.Button("tool.snap"), st.stepChoice())
	st.AddTools(st.Button("view.grid"), st.Button("view.guides"), st.Button("view.colliders"), camera)
}

func (st *stage) describeGestures() {
	gesture := func(input, does string) session.Gesture { return session.Gesture{Input: input, Does: does} }
	st.DescribeGestures("Viewport",
		gesture("Right or middle drag", "Orbit"),
		gesture("Shift+right or middle drag", "Pan"),
		gesture("Wheel", "Zoom towards the pointer"),
		gesture("Right button+"+viewport.KeyCaps("W A S D Q E"), "Fly"),
		gesture("Click, Shift+click", "Select, add to the selection"),
		gesture("Double click", "Select the parent"),
		gesture("Drag", "Select with a box"),
		gesture("Ctrl while dragging", "Snap, or do not"),
		gesture("Escape while dragging", "Cancel"),
		gesture("Arrows, Page Up, Page Down", "Move by one step"),
	)
	st.DescribeGestures("In play",
		gesture(viewport.KeyCaps("W A S D")+", arrows", "Walk"), gesture("Shift", "Run"), gesture("Space", "Jump"), gesture(viewport.KeyCaps("E"), "Interact"),
		gesture("Drag, wheel", "Look around, zoom"),
	)
}
