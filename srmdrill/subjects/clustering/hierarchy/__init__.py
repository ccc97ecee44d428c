"""What the families on linkages, trees and their cuts share."""
