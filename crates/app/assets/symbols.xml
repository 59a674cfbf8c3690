<!--
  What a map looks like. Both drawers, report/map/symbols.rs and the page's js/map/symbols.js,
  only choose a symbol, give it the facts of a thing, and put the result in its place.

  A symbol is SVG about the origin, facing up, with four additions:

    when="a b"          Draws the element only if each condition holds: `arm=cavalry|tank`,
                        `level>0`, or `awaited` for a fact that is given and is not false.
                        A `!` in front turns a condition round.
    {x}                 A fact, or arithmetic on facts: {x*0.5 + 1}, {y - 1}, {min(x, 4)}.
    <let a="…"/>        Sets facts for all that follows.
    <use symbol="…"/>   Draws another symbol, with its attributes as further facts.
-->
<symbols>
  <!-- Every symbol begins with these. A thing of a side is given its dark, full and pale too. -->
  <inks>
    <let paper="#fffdf6" ink="#26221c"/>
  </inks>

  <!-- The bare table. Facts: outline. -->
  <cloth>
    <path class="cloth" d="{outline}" fill="#eef0d5"/>
  </cloth>

  <textures>
    <pattern id="map-rough" width="24" height="20" patternUnits="userSpaceOnUse">
      <use symbol="tile" colour="#dcd9b4"/>
      <path d="M2 8h8M6 8V3M4.5 8L3 5M7.5 8L9 5M14 18h8M18 18v-5M16.5 18L15 15M19.5 18L21 15"
            fill="none" stroke="#938b5c" stroke-width="0.8"/>
    </pattern>
    <pattern id="map-woods" width="26" height="24" patternUnits="userSpaceOnUse">
      <use symbol="tile" colour="#b9d09a"/>
      <g stroke="#4f7540" stroke-width="0.7">
        <circle cx="6.5" cy="6" r="5" fill="#8fb673"/>
        <circle cx="19" cy="17" r="5.5" fill="#7fa966"/>
        <circle cx="19.5" cy="4.5" r="2.8" fill="#9cc080"/>
        <circle cx="6" cy="18.5" r="3.2" fill="#9cc080"/>
      </g>
    </pattern>
    <pattern id="map-water" width="30" height="16" patternUnits="userSpaceOnUse">
      <use symbol="tile" colour="#b3d6e8"/>
      <path d="M2 5q3-3 6 0t6 0M16 13q3-3 6 0t6 0" fill="none" stroke="#6ba3c4" stroke-width="0.9"/>
    </pattern>
    <pattern id="map-hedge" width="11" height="11" patternUnits="userSpaceOnUse">
      <use symbol="tile" colour="#a3c083"/>
      <circle cx="3" cy="3" r="2.4" fill="#6f9a58" stroke="#4f7540" stroke-width="0.7"/>
      <circle cx="8.3" cy="8.3" r="2.2" fill="#7fa966" stroke="#4f7540" stroke-width="0.7"/>
    </pattern>
    <pattern id="map-trench" width="16" height="12" patternUnits="userSpaceOnUse">
      <use symbol="tile" colour="#c9ad80"/>
      <path d="M0 9h4V3h8v6h4" fill="none" stroke="#6b4f2c" stroke-width="1.3"/>
    </pattern>
    <pattern id="map-building" width="6" height="6" patternUnits="userSpaceOnUse">
      <use symbol="tile" colour="#b9aca2"/>
      <path d="M0 6L6 0" stroke="#6e625a" stroke-width="0.9"/>
    </pattern>
    <!-- For the browser's table, which hatches the ground where a support charge threatens. -->
    <pattern id="map-hatching" width="8" height="8" patternUnits="userSpaceOnUse">
      <use symbol="tile" colour="#c2180714"/>
      <path d="M0 0L8 8" stroke="#c2180777" stroke-width="0.9"/>
    </pattern>
  </textures>

  <!-- It overlaps every edge of its pattern, so that no seam shows. -->
  <tile>
    <rect x="-1" y="-1" width="50" height="50" fill="{colour}"/>
  </tile>

  <!--
    Each element is drawn for every piece of terrain before the next is, so a wood stands on a
    hill, a road bridges a river, and roads meet in open junctions.
    Facts: kind, level, outline, foot (the outline but for where it runs off the table), breadth, id.
  -->
  <terrain>
    <use when="kind=hill" symbol="hill" spacing="{min(breadth*0.111, 16)}"/>
    <use when="kind=rough" symbol="cover" edge="#938b5c" weight="0.8" dashes="2 3"/>
    <use when="kind=woods" symbol="cover" edge="#4f7540" weight="1"/>
    <use when="kind=water" symbol="cover" edge="#4d88ad" weight="1.2"/>
    <path when="kind=road" d="{outline}" fill="none" stroke="#8b7650" stroke-width="1.6"/>
    <path when="kind=road" d="{outline}" fill="#fbf3dc" fill-rule="evenodd"/>
    <use when="kind=hedge" symbol="cover" edge="#4f7540" weight="1"/>
    <g when="kind=trench level=0" opacity="0.4">
      <use symbol="cover" edge="#4d3820" weight="1" dashes="4 3"/>
    </g>
    <use when="kind=trench level>0" symbol="cover" edge="#4d3820" weight="{0.7 + level*0.4}"/>
    <use when="kind=building" symbol="cover" edge="#3d3530" weight="2"/>
  </terrain>

  <cover>
    <let when="!dashes" dashes="none"/>
    <path d="{outline}" fill="url(#map-{kind})" fill-rule="evenodd"
          stroke="{edge}" stroke-width="{weight}" stroke-dasharray="{dashes}"/>
  </cover>

  <!-- Contours are ever narrower strokes along its foot, clipped to it, which suit any outline. -->
  <hill>
    <clipPath id="map-hill-{id}"><path d="{outline}"/></clipPath>
    <g clip-path="url(#map-hill-{id})" fill="none" stroke="#b39660" stroke-linecap="round">
      <path d="{outline}" fill="#d9c793" stroke="none"/>
      <path d="{foot}" stroke-width="{spacing*4 + 1.4}"/>
      <path d="{foot}" stroke-width="{spacing*4}" stroke="#e1d5a6"/>
      <path d="{foot}" stroke-width="{spacing*2 + 1.4}"/>
      <path d="{foot}" stroke-width="{spacing*2}" stroke="#e8e2bb"/>
    </g>
    <path d="{foot}" fill="none" stroke="#b39660" stroke-width="1.1"/>
  </hill>

  <!-- What is written on a piece of terrain, wherever it has room. Facts: kind, level. -->
  <plate>
    <g when="kind=trench" class="symbol">
      <title>Trench, level {level}</title>
      <rect x="-6.5" y="-6.5" width="13" height="13" rx="2" fill="#4d3820"/>
      <use symbol="letter" letter="{level}" lettering="{paper}"/>
    </g>
  </plate>

  <!--
    A unit. Facts: side, arm, formation, morale, awaited, disordered, markers, casualties, width, depth,
    and, in the browser, the share of its cohesion that it has left.
  -->
  <block>
    <let x="{width*0.5}" y="{depth*0.5}" weight="{min(width*0.2, depth*0.2, 2.5)}"/>
    <let body="{full}" emblem="{paper}" edge="1" dashes="none" opacity="1"/>
    <let when="morale=shaken|retreating" body="{pale}" emblem="{full}"/>
    <let when="formation=skirmish" body="{paper}" emblem="{full}" edge="0.5"/>
    <let when="formation=skirmish morale=shaken|retreating" emblem="{dark}"/>
    <let when="morale=routed" body="#77736a" emblem="{pale}" opacity="0.8"/>
    <let when="awaited" body="{paper}" emblem="{full}" dashes="3 2" opacity="0.55"/>
    <g class="symbol" opacity="{opacity}" fill="{emblem}">
      <rect class="body" x="-{x}" y="-{y}" width="{width}" height="{depth}"
            fill="{body}" stroke="{dark}" stroke-width="{edge}" stroke-dasharray="{dashes}"/>

      <!-- The usual map symbols: a cross for foot, a half for horse, a ball for guns, a track. -->
      <path when="arm=infantry !formation=square|skirmish"
            d="M-{x} -{y}L{x} {y}M-{x} {y}L{x} -{y}" stroke="{emblem}"/>
      <path when="arm=cavalry" d="M{0.5 - x} {y - 0.5}H{x - 0.5}V{0.5 - y}z"/>
      <circle when="arm=artillery" r="{min(x*0.42, y*0.42)}"/>
      <rect when="arm=tank" x="-{x*0.68}" y="-{y*0.44}" width="{x*1.36}" height="{y*0.88}"
            rx="{y*0.44}" fill="none" stroke="{emblem}" stroke-width="1.5"/>
      <rect when="formation=square" x="-{x*0.45}" y="-{y*0.45}" width="{x*0.9}" height="{y*0.9}"/>
      <!-- A stroke of no length, with round ends, is a dot. -->
      <path when="formation=skirmish"
            d="M-{x*0.8} 0h0m{x*0.533} 0h0m{x*0.533} 0h0m{x*0.533} 0h0M-{x*0.533} {y*0.4}h0m{x*0.533} 0h0m{x*0.533} 0h0"
            stroke="{emblem}" stroke-width="{min(y*0.88, x*0.22)}" stroke-linecap="round"/>

      <!-- Its front is a heavy edge with a pointer. A square has that edge all round. -->
      <let nose="{min(width*0.25, 4)}"/>
      <path when="!formation=square" fill="{dark}"
            d="M-{x} -{y}H-{nose}l{nose} -{nose} {nose} {nose}H{x}v{weight}H-{x}z"/>
      <rect when="formation=square" x="{weight*0.5 - x}" y="{weight*0.5 - y}"
            width="{width - weight}" height="{depth - weight}"
            fill="none" stroke="{dark}" stroke-width="{weight}"/>
    </g>
    <g when="cohesion !awaited !morale=routed" transform="translate(-{x} {y + 1.2})">
      <let bar="#4f8a45"/>
      <let when="0.5>cohesion" bar="#c2570c"/>
      <rect width="{width}" height="2.6" fill="{paper}" stroke="#665b45" stroke-width="0.5"/>
      <rect width="{min(width*cohesion, width)}" height="2.6" fill="{bar}"/>
    </g>
  </block>

  <!--
    Lettered discs that tell of a unit's state, so that colour never has to. Each is 13 wide, and
    the drawer sets them in a row behind it. The facts are the block's.
  -->
  <badges>
    <let lettering="{ink}"/>
    <use when="morale=shaken" symbol="badge" kind="shaken" letter="S" disc="#ffd84d"/>
    <use when="morale=retreating" symbol="badge" kind="retreating" letter="R" disc="#f59a2e"/>
    <use when="morale=routed" symbol="badge" kind="routed" letter="X" disc="{ink}" lettering="{paper}"/>
    <use when="disordered" symbol="badge" kind="disordered" letter="D" disc="#dcd3ec"/>
    <use when="markers" symbol="badge" kind="marked" letter="M" disc="#bfe3d0"/>
    <use when="casualties>0" symbol="badge" kind="casualties" letter="{casualties}" disc="{paper}"/>
  </badges>

  <badge>
    <g class="badge {kind}">
      <circle r="6.5" fill="{disc}" stroke="{ink}" stroke-width="0.8"/>
      <use symbol="letter"/>
    </g>
  </badge>

  <letter>
    <text y="3.7" font-size="10.5" font-weight="bold" text-anchor="middle" fill="{lettering}">{letter}</text>
  </letter>

  <!-- A commander: a swallow-tailed flag for a general, or a pennant. Facts: side, rank, awaited. -->
  <flag>
    <let opacity="1"/>
    <let when="awaited" opacity="0.55"/>
    <g class="symbol" opacity="{opacity}"
       fill="{full}" stroke="{dark}" stroke-width="1.2" stroke-linejoin="round">
      <path when="rank=general" d="M0 0V-18h15l-4 5 4 5H0"/>
      <path when="rank=commander" d="M0 0V-17l13 4.5L0-8"/>
      <circle r="2.5"/>
    </g>
  </flag>

  <!--
    A gold star while nobody holds it, and else a white one on its holder's colour, in a disc for
    the first side and a square for the second. Facts: side, if it is held.
  -->
  <objective>
    <let star="#e6ac17" backing="{paper}" corner="9"/>
    <let when="side=0|1" star="{paper}" backing="{full}"/>
    <let when="side=1" corner="2"/>
    <g class="symbol" stroke="{ink}">
      <rect x="-9" y="-9" width="18" height="18" rx="{corner}" fill="{backing}"/>
      <path d="M0-7.5L1.8-2.4 7.1-2.3 2.9.9 4.4 6.1 0 3-4.4 6.1-2.9.9-7.1-2.3-1.8-2.4z"
            fill="{star}" stroke-width="0.5"/>
    </g>
  </objective>

  <!--
    What a unit did. Facts: trail; for a move, charge or retreat, the paths shaft and head; for a
    loss, x and y.
  -->
  <trail>
    <let line="1.6" dashes="none"/>
    <let when="trail=charge" line="4"/>
    <let when="trail=retreat" dashes="4 3"/>
    <g when="!trail=loss" opacity="0.8">
      <path d="{shaft}" fill="none" stroke="{full}" stroke-width="{line}" stroke-dasharray="{dashes}"
            stroke-linejoin="round"/>
      <path d="{head}" fill="{full}"/>
    </g>
    <path when="trail=loss" d="M{x - 5} {y - 5}l10 10m0-10l-10 10" stroke="{dark}" stroke-width="3"/>
  </trail>

  <!-- A sample of each sign, with what it means and the things on a map that it is for. -->
  <key>
    <let side="0" arm="infantry" formation="line" width="30" depth="14"/>
    <g data-means="infantry" data-for="arm=infantry"><use symbol="block"/></g>
    <g data-means="cavalry" data-for="arm=cavalry"><use symbol="block" arm="cavalry"/></g>
    <g data-means="artillery" data-for="arm=artillery"><use symbol="block" arm="artillery"/></g>
    <g data-means="tank" data-for="arm=tank"><use symbol="block" arm="tank"/></g>
    <g data-means="skirmish" data-for="formation=skirmish"><use symbol="block" formation="skirmish"/></g>
    <g data-means="square" data-for="formation=square"><use symbol="block" formation="square" width="14"/></g>
    <g data-means="bar: cohesion left" data-for="cohesion"><use symbol="block" cohesion="0.6"/></g>
    <g data-means="yet to arrive" data-for="awaited"><use symbol="block" awaited="true"/></g>
    <g data-means="shaken" data-for="morale=shaken"><use symbol="badges" morale="shaken"/></g>
    <g data-means="retreating" data-for="morale=retreating"><use symbol="badges" morale="retreating"/></g>
    <g data-means="routed" data-for="morale=routed">
      <use symbol="block" morale="routed"/>
      <use symbol="badges" morale="routed"/>
    </g>
    <g data-means="disordered" data-for="disordered"><use symbol="badges" disordered="true"/></g>
    <g data-means="has a house rule's marker" data-for="markers"><use symbol="badges" markers="true"/></g>
    <g data-means="casualties" data-for="casualties>0"><use symbol="badges" casualties="2"/></g>
    <g data-means="general" data-for="rank=general" transform="translate(-5 8)">
      <use symbol="flag" rank="general"/>
    </g>
    <g data-means="commander" data-for="rank=commander" transform="translate(-5 8)">
      <use symbol="flag" rank="commander"/>
    </g>
    <g data-means="objective" data-for="objective"><use symbol="objective" side="none"/></g>

    <let shaft="M-14 0H6" head="M6-5L14 0 6 5z" x="0" y="0"/>
    <g data-means="move" data-for="trail=move"><use symbol="trail" trail="move"/></g>
    <g data-means="charge" data-for="trail=charge"><use symbol="trail" trail="charge"/></g>
    <g data-means="falling back" data-for="trail=retreat"><use symbol="trail" trail="retreat"/></g>
    <g data-means="eliminated" data-for="trail=loss"><use symbol="trail" trail="loss"/></g>

    <let outline="M-15-7.5h30v15h-30z" foot="M-15-7.5h30v15h-30z" breadth="15" id="key" level="1"/>
    <g data-means="hill" data-for="kind=hill"><use symbol="terrain" kind="hill"/></g>
    <g data-means="rough" data-for="kind=rough"><use symbol="terrain" kind="rough"/></g>
    <g data-means="woods" data-for="kind=woods"><use symbol="terrain" kind="woods"/></g>
    <g data-means="water" data-for="kind=water"><use symbol="terrain" kind="water"/></g>
    <g data-means="road" data-for="kind=road"><use symbol="terrain" kind="road"/></g>
    <g data-means="hedge" data-for="kind=hedge"><use symbol="terrain" kind="hedge"/></g>
    <g data-means="trench, with its level" data-for="kind=trench">
      <use symbol="terrain" kind="trench"/>
      <use symbol="plate" kind="trench"/>
    </g>
    <g data-means="building" data-for="kind=building"><use symbol="terrain" kind="building"/></g>
  </key>
</symbols>
