# Where everything runs.
variable "region" { #= def variable var.region +2; sig variable "region"; doc Where everything runs.
  default = "resource \"fake\" \"one\" {}"
}

locals {
  name = "shop-${var.region}" #= def variable local.name
}

data "aws_ami" "base" {} #= def variable data.aws_ami.base

resource "aws_instance" "web" { #= def variable aws_instance.web +6
  ami = data.aws_ami.base.id

  dynamic "disk" {
    for_each = []
  }
}

module "network" { source = "./network" } #= def variable module.network
output "address" { value = aws_instance.web.public_ip } #= def variable output.address
