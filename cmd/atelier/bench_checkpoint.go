package main

type benchCheckpointCommands struct{}
