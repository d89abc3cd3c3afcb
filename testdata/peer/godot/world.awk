# Prints the world that both programs play. The variable scene is "boxes" or "scripts".
BEGIN {
	# The gravity is Godot's default.
	print "{\"format\": 1, \"traveler\": {\"gravity\": 9.8}, \"places\": [{\"id\": \"field\", \"budget\": \"extended\", \"spawn\": {\"position\": [-50, 0, -50]}, \"objects\": ["
	for (i = 0; i < 1000; i++) {
		printf "{\"id\": \"thing-%d\", \"shape\": \"box\", ", i
		if (scene == "boxes") {
			# Ten layers of ten by ten, each a little to the side of the one below.
			layer = int(i / 100)
			printf "\"body\": \"dynamic\", \"position\": [%g, %g, %g], \"rotation\": [0, %d, 0]},\n",
				1.5 * (i % 10) + 0.3 * layer, 1 + 1.5 * layer, 1.5 * (int(i / 10) % 10), 17 * i % 360
		} else {
			printf "\"body\": \"none\", \"position\": [%d, 1, %d], \"script\": {\"file\": \"circle.js\"}},\n", 3 * (i % 32), 3 * int(i / 32)
		}
	}
	print "{\"id\": \"ground\", \"shape\": \"box\", \"position\": [0, -0.5, 0], \"scale\": [400, 1, 400]}]}]}"
}
