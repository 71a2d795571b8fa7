"""`rollunder chase`."""

from rollunder.cli.stated import command_for
from rollunder.tools.feats import chase_asking

chase = command_for(chase_asking.chase)
