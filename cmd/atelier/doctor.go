package main

type machineCommands struct{}
